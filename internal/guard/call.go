package guard

import (
	"cmp"
	"context"
	"os"
	"time"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/check/facts/record"
	"onscope/internal/evidence/git"
	"onscope/internal/guard/session"
	"onscope/internal/store/config"
	"onscope/internal/store/journal"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// call is the handling of one event.
type call struct {
	Hook
	event   agent.Event
	session session.Session
	// launch is set in a session that `ask` or `run` started.
	launch *session.Launch
	// turn is the record of the work that a stop has judged.
	turn *record.Turn
	// folder is where the client was started, and root the top of that project.
	folder, root string

	fingerprint string
	clock       *clock

	// cfg decides the language and the journal's retention. It is read only when something is to be said.
	cfg *config.Config
}

func (h Hook) newCall(event agent.Event) *call {
	c := &call{Hook: h, event: event, session: session.Open(h.StateDir, h.Client.Name, event.Session)}
	if event.Subagent != "" && c.session.Load(parentName, &c.event.Session) == nil {
		c.session = session.Open(h.StateDir, h.Client.Name, c.event.Session)
	}
	if c.event.Dir == "" {
		c.event.Dir, _ = os.Getwd()
	}
	c.folder = cmp.Or(event.ProjectDir, c.event.Dir)
	c.root = git.ProjectRoot(c.folder)
	c.launch = c.findLaunch()
	return c
}

// findLaunch also finds the launch for an installed hook that runs beside the launcher's own.
func (c *call) findLaunch() *session.Launch {
	id := cmp.Or(c.Run, c.Getenv(session.LaunchVariable))
	if id == "" && c.session.Load("launch", &id) != nil {
		return nil
	}
	// A session that is resumed after its launch has ended is an ordinary one.
	launch, _ := session.OpenLaunch(c.StateDir, id)
	return launch
}

func (c *call) handle(ctx context.Context) (agent.Reply, error) {
	switch {
	case c.event.Foreign != "":
		return c.foreign(), nil
	case c.event.Kind == agent.Ignored:
		return agent.Reply{}, nil
	case c.StateDir == "":
		return c.withoutState()
	}
	// Only status and doctor read this, and a state folder that cannot be written is reported by the next step.
	_ = session.MarkSeen(c.StateDir, c.root, c.Client.Name, c.event.Kind)
	switch c.event.Kind {
	case agent.ToolCall:
		return c.toolCall(ctx)
	case agent.ToolResult:
		if c.event.Progress != nil {
			return agent.Reply{}, c.noteProgress(ctx)
		}
		return agent.Reply{}, c.toolResult(ctx)
	case agent.SubagentStart:
		return agent.Reply{}, c.subagentStart()
	case agent.SessionStart:
		return agent.Reply{}, c.sessionStart()
	case agent.SettingsChange:
		return c.settingsChange()
	}
	return c.advance(ctx, c.event)
}

// withoutState still decides a pinned session's tool calls, which need none.
func (c *call) withoutState() (agent.Reply, error) {
	if c.Profile != "" && c.event.Kind == agent.ToolCall {
		return c.decide(c.pinnedProfile()), nil
	}
	_, err := userdirs.State()
	return agent.Reply{}, err
}

func (c *call) sessionStart() error {
	session.Prune(c.StateDir, time.Now())
	if c.launch != nil {
		c.traceOnce(session.TraceEntry{})
		if err := c.session.Save("launch", c.launch.ID); err != nil {
			return cannotKeepState.With(err)
		}
	}
	if c.event.Continued && !c.hasTurn() {
		c.session.Claim(continuedName)
	}
	// A later start, after compaction, must not bless what was changed since the first.
	if c.session.Claim(startWatch) {
		return c.watch(startWatch).AddFiles(wiring.GuardFiles(c.folder))
	}
	return nil
}

// failed is the reply when handling went wrong: in a read-only turn that denies, and otherwise the user is told.
func (c *call) failed(err error) agent.Reply {
	reason := plain.Line(locale.Explain(err, c.config().Language()))
	// The reply says it even if the journal cannot.
	_ = c.log(journal.Record{Kind: journal.NotChecked, Reason: reason})
	reply := agent.Reply{Notice: c.say(didNotRun, reason)}
	switch {
	case c.mayBeToolCall() && c.mayBeReadOnly():
		return agent.Reply{Deny: c.say(deniedInDoubt, reason)}
	case c.event.Kind == agent.Prompt && c.Profile == "" && c.wantsReadOnly() && !c.session.TurnMarker().IsSet():
		return agent.Reply{Deny: c.say(cannotLock, reason)}
	case c.event.Kind == agent.ToolCall && !c.hasTurn():
		addNotice(&reply, c.say(modeUnknown))
	}
	return reply
}

// mayBeToolCall also holds for a payload so damaged that its event is not known.
func (c *call) mayBeToolCall() bool {
	isUnnamed := c.event.Kind == agent.Ignored && c.event.Name == ""
	return isUnnamed || c.event.Kind == agent.ToolCall
}

func (c *call) mayBeReadOnly() bool {
	if c.isReadOnly() {
		return true
	}
	return c.config().Ask.Default && !c.hasTurn()
}

func (c *call) hasTurn() bool {
	_, err := os.Lstat(c.session.Path(stateName + ".json"))
	return err == nil
}

func (c *call) wantsReadOnly() bool {
	asked, _ := modeOfPrompt(c.event)
	if asked == unmarked {
		return c.config().Ask.Default && !c.event.Machine
	}
	return asked == asks
}

// config returns the settings that this turn is judged by or, before there are any, the present ones.
func (c *call) config() config.Config {
	if c.cfg == nil {
		var cfg config.Config
		if c.launch != nil {
			cfg = c.launch.Settings.Config
		} else {
			// A broken config is reported at the prompt.
			loaded, _ := config.Load(c.UserConfig, c.folder)
			cfg = loaded.Config
		}
		c.cfg = &cfg
	}
	return *c.cfg
}

func (c *call) say(text locale.Text, args ...any) string {
	return text.In(c.config().Language(), args...)
}

// calls returns the log of tool calls: under a launch, the one that the launcher reads too.
func (c *call) calls() session.CallLog {
	if c.launch != nil {
		return c.launch.Calls()
	}
	return c.session.Calls()
}

// log writes to the journal.
func (c *call) log(record journal.Record) error {
	if c.StateDir == "" {
		return nil
	}
	return journal.Append(c.StateDir, c.inSession(record), c.config().Log.Keep)
}

// inSession names the project, the client and the session in a record.
func (c *call) inSession(record journal.Record) journal.Record {
	record.Project = git.Repo{Root: c.root}.MainRoot()
	record.Agent = c.Client.Name
	record.Session = c.event.Session
	return record
}

// trace tells the launcher of the event. A launcher that hears of none says so.
func (c *call) trace(entry session.TraceEntry) {
	if c.launch != nil {
		entry.Time = time.Now()
		entry.Kind = c.event.Kind
		entry.Session = c.event.Session
		_ = c.launch.Record(entry)
	}
}

// traceOnce is trace for the events that are not handled under the session's lock.
func (c *call) traceOnce(entry session.TraceEntry) {
	if c.launch != nil && c.session.Claim("trace"+c.fingerprint) {
		c.trace(entry)
	}
}
