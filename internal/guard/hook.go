package guard

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/judge/review"
	"onscope/internal/system/files"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Limits of one hook call.
const (
	// MaxPayload bounds the hook's input.
	MaxPayload = 32 << 20
	// Deadline bounds the whole call, the reviewer's time aside. It is below the timeout that init installs.
	Deadline = 15 * time.Second
	// gitDeadline is shorter, so that a git that hangs is reported by name.
	gitDeadline = 10 * time.Second
)

// Hook answers one client's hook calls.
type Hook struct {
	Client *agent.Client
	// Event, Profile and Run are the flags of the same names.
	Event, Profile, Run string
	// StateDir is empty if there is nowhere to keep state.
	StateDir   string
	UserConfig string
	Getenv     func(string) string
	// Spelling tells one wiring of the hook from another.
	Spelling string
	// Deadline is the limit of time, if not the default.
	Deadline time.Duration
}

// Main is `onscope hook`, with the arguments that follow that word.
// It returns the exit code or, at its deadline, exits.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	spelling := strings.Join(append(os.Args[:1:1], args...), " ")
	hook := Hook{UserConfig: userdirs.ConfigFile(), Getenv: os.Getenv, Spelling: spelling}
	// Without a state folder, each event that needs one says so.
	hook.StateDir, _ = userdirs.State()
	name := hook.readFlags(args)
	var err error
	if hook.Client, err = clients.With(agent.HasHooks).Find(name); err != nil {
		language := locale.FromEnv(os.Getenv)
		fmt.Fprintf(stderr, "onscope: %s\n%s\n", plain.Line(locale.Explain(err, language)), hookUsage.In(language))
		// Exit 2 would block the client, so it is kept for a session that must fail closed.
		if hook.Profile != "" {
			return 2
		}
		return 1
	}
	write := func(output agent.Output) int {
		// If the client has gone, there is nobody left to tell.
		_, _ = stdout.Write(output.Stdout)
		_, _ = stderr.Write(output.Stderr)
		return output.ExitCode
	}
	return write(hook.answer(stdin, func(late agent.Output) { os.Exit(write(late)) }))
}

// readFlags reads the flags that it knows and returns the agent's name. A newer init may have installed others.
func (h *Hook) readFlags(args []string) (agentName string) {
	known := map[string]*string{"--event": &h.Event, "--profile": &h.Profile, "--run": &h.Run}
	for i := 0; i < len(args); i++ {
		flag, value, joined := strings.Cut(args[i], "=")
		switch target := known[flag]; {
		case target != nil && joined:
			*target = value
		case target != nil && i+1 < len(args):
			i++
			*target = args[i]
		case agentName == "" && !strings.HasPrefix(flag, "-"):
			agentName = args[i]
		}
	}
	return agentName
}

// Answer handles one payload. Whatever goes wrong, it answers in the client's protocol, and in time.
func (h Hook) Answer(stdin io.Reader) agent.Output {
	answers := make(chan agent.Output, 2)
	go func() { answers <- h.answer(stdin, func(late agent.Output) { answers <- late }) }()
	return <-answers
}

// answer works on the caller's goroutine, since a second one adds a tenth to the cost of a tool call.
// At the deadline it calls late with the answer to give, and does not return before late has.
func (h Hook) answer(stdin io.Reader, late func(agent.Output)) agent.Output {
	if h.Getenv(review.Variable) != "" && h.Profile == "" && h.Run == "" {
		return agent.Output{}
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var (
		// known is all that can be told of the event so far, should the handling never finish.
		known    atomic.Pointer[agent.Event]
		answered sync.Once
		output   agent.Output
	)
	flagged, _ := h.Client.Hooks.Decode(nil, h.Event, h.Getenv)
	known.Store(&flagged)
	limit := cmp.Or(h.Deadline, Deadline)
	clock := startClock(limit, func() {
		answered.Do(func() {
			cancel()
			late(h.encode(*known.Load(), agent.Reply{}, overtime.With(limit)))
		})
	})
	defer clock.stop()
	reply, err := h.handlePayload(ctx, stdin, &known, clock)
	answered.Do(func() { output = h.encode(*known.Load(), reply, err) })
	return output
}

func (h Hook) handlePayload(
	ctx context.Context, stdin io.Reader, known *atomic.Pointer[agent.Event], clock *clock,
) (reply agent.Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = crashed.With(cause)
		}
	}()
	payload, readErr := files.ReadAll(stdin, "stdin", MaxPayload)
	event, err := h.Client.Hooks.Decode(payload, h.Event, h.Getenv)
	known.Store(&event)
	if err = cmp.Or(readErr, err); err != nil {
		return reply, err
	}
	c := h.newCall(event)
	c.clock = clock
	c.fingerprint = userdirs.Key(string(payload))
	return c.handle(ctx)
}

func (h Hook) encode(event agent.Event, reply agent.Reply, err error) agent.Output {
	if err != nil {
		reply = h.newCall(event).failed(err)
	}
	return h.Client.Hooks.Encode(event, reply)
}
