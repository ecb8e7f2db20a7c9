package install

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/agent/wiring"
	"onscope/internal/store/config"
	"onscope/internal/text/locale"
)

// Request is what init is asked for. An empty Preset or Locale leaves the config as it is.
type Request struct {
	// Folder is where init is run: the project's root or, in a monorepo, a folder below it.
	Folder string
	Scope  agent.Scope
	// Agents are names of clients. With none, those on this machine are taken.
	Agents              []string
	Preset              config.Preset
	Locale              locale.Locale
	PullRequestTemplate bool
	// Executable is the running binary.
	Executable string
}

// installer is a plan for init in the making.
type installer struct {
	*Plan
	installed []wiring.Site
	config    config.Config
	program   string
	// teamFiles are tracked by git, and so not for a local installation to edit.
	teamFiles []string
	// paths are the files that hold our part once the plan is carried out.
	paths []string
}

// PlanInit works out every edit that installs the guard.
func PlanInit(ctx context.Context, request Request) (*Plan, error) {
	in := installer{Plan: newPlan(request.Folder, request.Scope), installed: wiring.InstalledSites(request.Folder)}
	if err := in.findTeamFiles(ctx); err != nil {
		return nil, err
	}
	sites, err := in.chooseSites(request.Agents)
	if err != nil {
		return nil, err
	}
	if err := in.settle(ctx, request); err != nil {
		return nil, err
	}
	var binaryWarning locale.Message
	in.program, binaryWarning = chooseProgram(request.Scope, request.Executable)
	for _, s := range sites {
		if err := in.install(ctx, s); err != nil {
			return nil, err
		}
	}
	if request.PullRequestTemplate {
		if err := in.addPullRequestField(ctx); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(in.Clients, agent.HasHooks) {
		in.adviseOnHooks(binaryWarning)
	}
	return in.Plan, in.settleWithGit()
}

func (in *installer) adviseOnHooks(binaryWarning locale.Message) {
	if !binaryWarning.IsZero() {
		in.Warnings = slices.Insert(in.Warnings, 0, binaryWarning)
	}
	if in.Scope == agent.Project {
		in.Steps = append(in.Steps, commitStep.With())
	}
	in.Steps = append(in.Steps, doctorStep.With())
	in.Steps = append(in.Steps, reviewAdvice(in.config.Preset)...)
}

// findTeamFiles asks which of the clients' files a local installation has to keep its hands off.
func (in *installer) findTeamFiles(ctx context.Context) (err error) {
	if in.Scope != agent.Local {
		return nil
	}
	var paths []string
	for _, client := range clients.All() {
		paths = append(paths, in.siteFor(client).Paths()...)
	}
	in.teamFiles, err = in.tree.tracked(ctx, paths)
	return err
}

// settle plans the config's new keys, and finds the configuration that the rules have to match.
func (in *installer) settle(ctx context.Context, request Request) error {
	loaded, err := wiring.ConfigOf(in.Scope, in.configFolder(in.Scope))
	if err != nil {
		return err
	}
	in.config = loaded.Config
	in.config.Preset = cmp.Or(request.Preset, loaded.Preset)
	in.config.Locale = cmp.Or(request.Locale, loaded.Locale)
	for _, key := range [][2]string{{"preset", string(request.Preset)}, {"locale", string(request.Locale)}} {
		if key[1] == "" {
			continue
		}
		if err := cmp.Or(in.tree.refuseEscape(ctx, in.configFile(in.Scope)), in.configure(key[0], key[1])); err != nil {
			return err
		}
	}
	return nil
}

// language keeps that of an earlier init, so that a teammate's environment does not rewrite the team's files.
func (in *installer) language(s wiring.Site) locale.Locale {
	rules, _ := s.RulesBlock()
	return cmp.Or(in.config.Locale, wiring.LanguageOf(rules), in.config.Language())
}

func (in *installer) install(ctx context.Context, s wiring.Site) error {
	for _, file := range s.Written() {
		if file.HoldsRules() && file.Path != s.RulesFile() {
			continue
		}
		if err := in.installFile(ctx, s, file); err != nil {
			return err
		}
	}
	in.advise(s)
	return nil
}

func (in *installer) installFile(ctx context.Context, s wiring.Site, file wiring.File) error {
	if err := in.tree.refuseEscape(ctx, file.Path); err != nil {
		return err
	}
	switch language := in.language(s); {
	case slices.Contains(in.teamFiles, file.Path):
		in.leaveToTeam(ctx, s, file)
		return nil
	case file.Role == wiring.HooksRole:
		return in.addHooks(s, file, language)
	case file.HoldsRules():
		return in.addRules(s, file, language)
	case file.Role == wiring.AskRole || in.config.Preset == config.Unattended:
		return in.addPrompt(s, file, language)
	}
	// This preset has no reviewer subagent, but another scope may have put it there.
	needsIt := func(other wiring.Site) bool { return other.Scope != s.Scope && other.Reviewer == file.Path }
	if slices.ContainsFunc(in.installed, needsIt) {
		return nil
	}
	return in.take(file.Path, file.Role, stripper(s, file))
}

// stripper returns what takes our part out of one of a site's files.
func stripper(s wiring.Site, file wiring.File) rewrite {
	return func(text string) (string, error) { return s.Without(file, text) }
}

func (in *installer) leaveToTeam(ctx context.Context, s wiring.Site, file wiring.File) {
	switch {
	case in.tree.hasCommitted(ctx, file.Path):
	case file.HoldsRules():
		in.Warnings = append(in.Warnings, trackedRules.With(in.show(file.Path), s.Client.Title))
	case file.Role == wiring.AskRole:
		in.Warnings = append(in.Warnings, notOurs.With(in.show(file.Path)))
	}
}

func (in *installer) addHooks(s wiring.Site, file wiring.File, language locale.Locale) error {
	in.paths = append(in.paths, file.Path)
	return in.add(file.Path, wiring.HooksRole, func(text string) (string, error) {
		return s.WithHooks(text, agent.Wiring{
			Program: in.program, Locale: language, Reviews: in.config.Preset.Reviews(),
		})
	}, stripper(s, file))
}

func (in *installer) addRules(s wiring.Site, file wiring.File, language locale.Locale) error {
	in.paths = append(in.paths, file.Path)
	return in.add(file.Path, wiring.RulesRole, func(text string) (string, error) {
		wasTheirs := text != "" && !strings.Contains(text, wiring.Markdown.Begin)
		if wasTheirs && s.Scope == agent.Local && s.Borrowed && in.tree.Exists() {
			in.Warnings = append(in.Warnings, nowHidden.With(in.show(file.Path)))
		}
		return s.WithRules(text, wiring.RulesText(in.config, language))
	}, stripper(s, file))
}

func (in *installer) addPrompt(s wiring.Site, file wiring.File, language locale.Locale) error {
	return in.add(file.Path, file.Role, func(text string) (string, error) {
		if text != "" && !wiring.IsOwned(text) {
			warning := ownReviewer
			if file.Role == wiring.AskRole {
				warning = notOurs
			}
			in.Warnings = append(in.Warnings, warning.With(in.show(file.Path)))
			return text, nil
		}
		in.paths = append(in.paths, file.Path)
		if wiring.SameWords(text, file.Prompt(language)) {
			return text, nil
		}
		return file.Prompt(language), nil
	}, stripper(s, file))
}

func (in *installer) advise(s wiring.Site) {
	client := s.Client
	if client.Hooks == nil {
		in.Warnings = append(in.Warnings, rulesOnly.With(s.Client.Title))
		return
	}
	if in.config.Preset == config.Unattended && s.Reviewer == "" {
		in.Warnings = append(in.Warnings, noSubagent.With(client.Title))
	}
	in.Warnings = append(in.Warnings, wiring.OffSwitches(client, in.folder)...)
	in.Steps = append(in.Steps, client.Hooks.NextSteps(s.Scope)...)
}

// settleWithGit hides a local installation from git, and shows one that has become the project's.
func (in *installer) settleWithGit() error {
	switch in.Scope {
	case agent.Local:
		return in.exclude(append(in.paths, in.configFile(agent.Local)), nil)
	case agent.Project:
		return in.exclude(nil, in.paths)
	}
	return nil
}
