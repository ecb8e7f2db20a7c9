package wiring

import (
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// Installation is the guard as one client has it in one scope. Paths are absolute, and empty for what is not there.
type Installation struct {
	Client *agent.Client
	Scope  agent.Scope
	// Settings holds the hooks, or enables the plugin. A client that only gets the rules has none.
	Settings string
	// Plugin is set when the hooks come from the plugin, not from init.
	Plugin bool
	// Program is the binary as the hooks name it, and ProgramPath where this process finds that, if it does.
	Program, ProgramPath string
	// Events are those that have a hook.
	Events               []string
	Rules, Ask, Reviewer string
	// Faults keep the hooks from running at all. Drift is what differs from what init would write now.
	Faults, Drift []locale.Message
}

// Installed returns the installations for sessions in a folder, by client and then the narrowest scope first.
// It reads files only, and so cannot tell whether a client has been told to trust them.
func Installed(folder string) []Installation {
	var found []Installation
	for _, client := range clients.All() {
		found = append(found, installationsOf(client, folder)...)
	}
	return found
}

// installationsOf returns those that the client loads in a folder. If there are none, it returns those further up,
// each with that as its fault.
func installationsOf(client *agent.Client, folder string) []Installation {
	var loaded, above []Installation
	for _, site := range sitesOf(client, folder) {
		for _, found := range site.installations() {
			if site.reaches(folder) {
				if found.Settings != "" {
					found.Faults = append(found.Faults, OffSwitches(client, folder)...)
				}
				loaded = append(loaded, found)
				continue
			}
			fault := notLoadedHere.With(client.Title, site.show(site.Settings), site.show(folder), site.initCommand())
			found.Faults = append(found.Faults, fault)
			above = append(above, found)
		}
	}
	if len(loaded) == 0 {
		return above
	}
	return loaded
}

// installations returns what init put in the site, and the plugin if the site enables it.
func (s Site) installations() (found []Installation) {
	if s.isInstalled() {
		found = append(found, s.describe())
	}
	if !s.hasTable() {
		return found
	}
	if parsed, err := s.settings(); err == nil && parsed.switches().Plugin {
		plugin := Installation{
			Client: s.Client, Scope: s.Scope, Settings: s.Settings,
			Plugin: true, Program: ProgramName, Events: eventNames(s.Client),
		}
		plugin.noteIgnored(parsed.ignored())
		s.findProgram(&plugin)
		found = append(found, plugin)
	}
	return found
}

func (s Site) describe() Installation {
	found := Installation{
		Client: s.Client, Scope: s.Scope, Settings: s.Settings,
		Ask: ifOwned(s.Ask), Reviewer: ifOwned(s.Reviewer),
	}
	if rules, has := s.RulesBlock(); has {
		found.Rules = s.RulesFile()
		loaded, err := ConfigOf(s.Scope, s.Folder)
		if err == nil && !SameWords(rules, RulesText(loaded.Config, LanguageOf(rules))) {
			found.Drift = append(found.Drift, rulesDiffer.With(s.show(found.Rules), s.initCommand()))
		}
	}
	if s.Settings == "" {
		return found
	}
	describeHooks := s.describeFile
	if s.hasTable() {
		describeHooks = s.describeTable
	}
	if stale := describeHooks(&found); len(stale) > 0 {
		events := strings.Join(stale, ", ")
		found.Drift = append(found.Drift, hooksDiffer.With(s.show(s.Settings), events, s.initCommand()))
	}
	if found.Program != "" {
		s.findProgram(&found)
	}
	return found
}

// describeTable returns the events whose hook is missing, or is not as this version writes it.
func (s Site) describeTable(found *Installation) (stale []string) {
	parsed, err := s.settings()
	if err != nil {
		found.noteIgnored(err)
		return nil
	}
	found.noteIgnored(parsed.ignored())
	stale = eventNames(s.Client)
	for _, h := range parsed.hooks {
		found.Program = h.program
		found.Events = append(found.Events, h.event())
		if h.isCurrent(s.Client) {
			stale = slices.DeleteFunc(stale, func(event string) bool { return event == h.event() })
		}
	}
	return stale
}

// describeFile is describeTable for hooks that have a file of their own, which is current or stale as a whole.
func (s Site) describeFile(found *Installation) (stale []string) {
	found.Program = s.program()
	found.Events = eventNames(s.Client)
	if text, _ := files.ReadText(s.Settings); !isCurrentFile(s.Client.Hooks.File, text) {
		return found.Events
	}
	return nil
}

// isCurrentFile reports whether a file of hooks is what init writes for its program.
func isCurrentFile(file *agent.HookFile, text string) bool {
	return slices.ContainsFunc(locale.All(), func(l locale.Locale) bool {
		return SameWords(text, file.Render(agent.Wiring{Program: file.Program(text), Locale: l}))
	})
}

func eventNames(client *agent.Client) []string {
	var names []string
	for _, event := range client.Hooks.Events {
		names = append(names, event.Name)
	}
	slices.Sort(names)
	return names
}

func (i *Installation) noteIgnored(cause error) {
	if cause != nil {
		i.Faults = append(i.Faults, unusable.With(cause))
	}
}

func (s Site) findProgram(found *Installation) {
	found.ProgramPath = Locate(found.Program)
	// Only the client can expand a variable in a line that a person wrote.
	if found.ProgramPath == "" && !strings.ContainsAny(found.Program, "$~") {
		found.Faults = append(found.Faults, programGone.With(s.show(s.Settings), found.Program, s.initCommand()))
	}
}

func ifOwned(path string) string {
	if text, _ := files.ReadText(path); IsOwned(text) {
		return path
	}
	return ""
}
