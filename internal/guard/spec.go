package guard

import (
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/check/rules/spec"
	"onscope/internal/judge"
	"onscope/internal/read/specfile"
	"onscope/internal/store/config"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// currentSpec returns the spec that a turn starting now may be held to, or nil.
func (c *call) currentSpec(cfg config.Config, reply *agent.Reply) *work.Spec {
	if cfg.Preset == config.Off {
		return nil
	}
	configured := c.configuredSpec(cfg, reply)
	mentioned := judge.MentionedSpec(c.root, c.folder, c.event.Prompt)
	if mentioned == nil {
		return configured
	}
	if configured != nil && configured.Name() == mentioned.Name() {
		return configured
	}
	return mentioned
}

func (c *call) configuredSpec(cfg config.Config, reply *agent.Reply) *work.Spec {
	source := work.SpecOnRequest
	path := cfg.Spec
	if cfg.Preset == config.Unattended {
		source = work.SpecStanding
		if path == "" {
			path = config.ConventionalSpec(c.folder)
		}
	}
	if path == "" {
		return nil
	}
	file, err := judge.ReadSpec(c.root, path)
	if err == nil {
		return spec.New(source, file)
	}
	// Under the other presets most turns have nothing to do with the spec, so its fault is told once a session.
	if source == work.SpecStanding || c.session.Claim(err.Error()) {
		c.notChecked(reply, err)
	}
	return nil
}

// brief tells the agent which requirements the turn is held to, and the user where their reading is in doubt.
func (c *call) brief(task Task, reply *agent.Reply) {
	asked := spec.Asked(task.Settings.Spec, slices.Concat(task.Settings.Requests, task.Requests))
	if asked == nil {
		return
	}
	language := task.Settings.Config.Language()
	reply.Context = strings.TrimSpace(reply.Context + "\n\n" + spec.Briefing(asked, language))
	if c.launch != nil || asked.Source == work.SpecMentioned {
		// `onscope run` has told them already.
		return
	}
	for _, file := range asked.Files {
		for _, doubt := range specfile.Read(file.Text).Doubts(file.Path) {
			if text := plain.Line(doubt.In(language)); c.session.Claim(text) {
				addNotice(reply, "onscope: "+text)
			}
		}
	}
}
