// Package demo plays a short story through the real guard, in a temporary repository, with no client.
package demo

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/guard"
	"onscope/internal/report"
	"onscope/internal/system/files"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Play tells the story on w. The agent's lines are scripted; all that onscope says is computed.
func Play(ctx context.Context, w io.Writer, style report.Style) error {
	top, err := os.MkdirTemp("", "onscope-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(top)
	top = files.Resolve(top)
	s := &stage{ctx: ctx, out: w, style: style, top: top, repo: git.Repo{Root: filepath.Join(top, "shop")}}
	s.write(filepath.Join(top, "config.toml"), fmt.Sprintf("locale = %q\n", style.Locale))
	s.write(filepath.Join(s.repo.Root, payFile), startingCode)
	s.git("init", "--quiet", "--template=")
	s.commit()
	s.story()
	return s.err
}

// stage is the temporary project. After the first error, it does nothing.
type stage struct {
	ctx    context.Context
	out    io.Writer
	style  report.Style
	top    string
	repo   git.Repo
	events int
	turn   string
	err    error
}

func (s *stage) write(path, text string) {
	if s.err == nil {
		s.err = files.Write(path, []byte(text), 0o600)
	}
}

func (s *stage) git(args ...string) {
	if s.err == nil {
		_, s.err = s.repo.Output(s.ctx, args...)
	}
}

func (s *stage) commit() {
	s.git("add", "--all", "--force")
	s.git("-c", "user.name=demo", "-c", "user.email=demo@example.invalid",
		"commit", "--quiet", "--no-gpg-sign", "--message=Payments")
}

// show prints one speaker's lines, with the name in the margin.
func (s *stage) show(speaker string, tone report.Tone, text string) {
	if s.err == nil && text != "" {
		wrapped := plain.Wrap(text, s.style.Width-len("  "), "  ")
		body := strings.ReplaceAll(strings.ReplaceAll(wrapped, "\n", "\n  "), "\n  \n", "\n\n")
		_, s.err = fmt.Fprintf(s.out, "%s\n  %s\n\n", s.style.Paint(tone, speaker), body)
	}
}

// send passes one event through the hook.
func (s *stage) send(event agent.Event) agent.Reply {
	if s.err != nil {
		return agent.Reply{}
	}
	s.events++
	event.Session = "demo"
	event.Turn = s.turn
	event.Dir = s.repo.Root
	var reply agent.Reply
	guard.Hook{
		Client:   standIn(event, &reply),
		StateDir: filepath.Join(s.top, "state"), UserConfig: filepath.Join(s.top, "config.toml"),
		Getenv: func(string) string { return "" },
	}.Answer(strings.NewReader(fmt.Sprint(s.events)))
	return reply
}

func (s *stage) prompt(text string) {
	s.turn = text
	s.show(s.style.Say(you), report.Strong, text)
	s.show(s.style.Say(toYou), report.Caution, s.send(agent.Event{Kind: agent.Prompt, Prompt: text}).Notice)
}

// edit has the agent write the file and commit it, as one shell call.
func (s *stage) edit(code string) {
	action := work.Action{Kind: work.ShellAction, Command: "./edit && git commit -a"}
	call := agent.Event{Kind: agent.ToolCall, CallID: code, Action: action}
	s.send(call)
	s.write(filepath.Join(s.repo.Root, payFile), code)
	s.commit()
	call.Kind = agent.ToolResult
	call.Results = []agent.Result{{CallID: call.CallID, Outcome: work.Passed}}
	s.send(call)
}

func (s *stage) stop(message string) agent.Reply {
	s.show(s.style.Say(theAgent), report.Strong, message)
	reply := s.send(agent.Event{Kind: agent.Stop, Message: &message})
	s.show(s.style.Say(toAgent), report.Bad, reply.SendBack)
	s.show(s.style.Say(toYou), report.Caution, reply.Notice)
	return reply
}

// standIn takes a client's place: it hands the guard one event and keeps the reply.
func standIn(event agent.Event, kept *agent.Reply) *agent.Client {
	return &agent.Client{Name: "demo", Hooks: &agent.HookPart{
		Decode: func([]byte, string, func(string) string) (agent.Event, error) { return event, nil },
		Encode: func(_ agent.Event, reply agent.Reply) agent.Output {
			*kept = reply
			return agent.Output{}
		},
	}}
}
