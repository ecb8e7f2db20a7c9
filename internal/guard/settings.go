package guard

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/check"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
)

// vetoName holds a notice that waits for an event whose reply the user sees.
const vetoName = "veto"

// currentSettings reads what would judge a turn that starts now, and tells the user what is wrong with it.
func (c *call) currentSettings(reply *agent.Reply) Settings {
	if c.launch != nil {
		frozen := c.launch.Settings
		return Settings{
			Root: frozen.Root, Config: frozen.Config, Spec: frozen.Spec, Requests: frozen.Requests,
			Pinned: c.isPinned(),
		}
	}
	loaded, err := config.Load(c.UserConfig, c.folder)
	c.cfg = &loaded.Config
	settings := Settings{Root: c.root, Config: loaded.Config, Pinned: c.isPinned()}
	if err != nil {
		addNotice(reply, c.say(configSkipped, plain.Line(locale.Explain(err, loaded.Language()))))
	}
	for _, warning := range slices.Concat(loaded.Warnings, check.UnknownRules(loaded.Rules)) {
		if text := plain.Line(warning.In(loaded.Language())); c.session.Claim(text) {
			addNotice(reply, "onscope: "+text)
		}
	}
	settings.Spec = c.currentSpec(loaded.Config, reply)
	return settings
}

// settingsChange keeps a switch-off of the guard out of the running session. The file itself stays as it is.
func (c *call) settingsChange() (agent.Reply, error) {
	var state State
	if c.session.Load(stateName, &state) == nil && state.Turns > 0 {
		c.cfg = &state.Task.Settings.Config
	}
	path := c.event.SettingsFile
	unguarded := c.config().Preset == config.Off && !c.isReadOnly()
	if path == "" || unguarded {
		return agent.Reply{}, nil
	}
	after, err := files.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return agent.Reply{}, err
	}
	atStart, _ := c.watch(startWatch).Recall(path)
	atPrompt, _ := c.watch(taskWatch).Recall(path)
	weakenings := slices.Concat(wiring.Weakened(path, atStart, after), wiring.Weakened(path, atPrompt, after))
	if len(weakenings) == 0 {
		return agent.Reply{}, nil
	}
	relative, _ := pathname.Within(c.root, files.Resolve(path))
	what := weakenings[0].What.In(c.config().Language())
	reply := c.deny(c.say(vetoed, plain.Line(cmp.Or(relative, path)), plain.Line(what)))
	reply.Notice = reply.Deny
	// The client shows nothing of a veto, so the next reply repeats it. The veto itself does not depend on that.
	_ = c.session.Save(vetoName, reply.Notice)
	return reply, nil
}

// tellOfVeto adds the notice of a veto that the user has not seen yet.
func (c *call) tellOfVeto(reply *agent.Reply) {
	var notice string
	if c.session.Load(vetoName, &notice) == nil && notice != "" && c.session.Save(vetoName, "") == nil {
		addNotice(reply, notice)
	}
}
