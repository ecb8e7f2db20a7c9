package install

import (
	"maps"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/agent/clients"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

var (
	hooksOff = locale.T("%s has %s, which keeps onscope's hooks from working in %s; remove that setting.",
		"%s 中的 %s 會讓 onscope 的 hook 在 %s 失效，請移除這個設定。", "%s 中的 %s 会让 onscope 的 hook 在 %s 失效，请移除这个配置。")
	unusable    = locale.T("The hooks do not load: %v", "hook 無法載入：%v", "hook 无法加载：%v")
	programGone = locale.T("%s calls %s, which cannot be found, so nothing is guarded; install onscope there, or run `%s` again.",
		"%s 呼叫的 %s 不存在，因此沒有任何把關；請在該處安裝 onscope，或再執行一次 `%s`。", "%s 调用的 %s 不存在，因此没有任何把关；请在该处安装 onscope，或再运行一次 `%s`。")
	hooksDiffer = locale.T("%s lacks the hook for %s, or has it in another form than this version writes; run `%s` again.",
		"%s 缺少 %s 的 hook，或其寫法與這個版本不同；請再執行一次 `%s`。", "%s 缺少 %s 的 hook，或其写法与这个版本不同；请再运行一次 `%s`。")
	rulesDiffer = locale.T("The rules in %s are not those of this version and config; run `%s` again.",
		"%s 中的規則與這個版本及設定不符；請再執行一次 `%s`。", "%s 中的规则与这个版本及配置不符；请再运行一次 `%s`。")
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

// Installed returns the installations that apply to a project, by client and then the narrowest scope first.
// It reads files only, and so cannot tell whether a client has been told to trust them.
func Installed(root string) []Installation {
	places := placesAt(root)
	sites := installedSites(places)
	var found []Installation
	for _, client := range clients.All() {
		for _, scope := range agent.Scopes() {
			s := siteOf(client, scope, places)
			if slices.ContainsFunc(sites, func(other site) bool { return other.client == client && other.scope == scope }) {
				found = append(found, s.describe())
			}
			if parsed, mentioned, err := s.settings(); mentioned && err == nil && parsed.switches().Plugin {
				found = append(found, s.describePlugin(parsed))
			}
		}
	}
	return found
}

func (s site) describe() Installation {
	found := Installation{Client: s.client, Scope: s.scope, Settings: s.Settings, Ask: ifOwned(s.Ask), Reviewer: ifOwned(s.Reviewer)}
	if rules, has := s.rules(); has {
		found.Rules = s.rulesFile()
		language := languageOf(rules)
		if loaded, err := configOf(s.scope, s.places.Root); err == nil && !sameWords(rules, RulesText(loaded.Config, language)) {
			found.Drift = append(found.Drift, rulesDiffer.With(s.show(found.Rules), s.initCommand()))
		}
	}
	if s.Settings == "" {
		return found
	}
	parsed, _, err := s.settings()
	if err != nil {
		found.Faults = append(found.Faults, unusable.With(err))
		return found
	}
	stale := parsed.client.Hooks.Table(agent.Wiring{})
	for _, h := range parsed.hooks() {
		found.Program, found.Events = h.program, append(found.Events, h.event())
		if h.isCurrent(parsed.client) {
			delete(stale, h.event())
		}
	}
	if len(stale) > 0 {
		events := strings.Join(slices.Sorted(maps.Keys(stale)), ", ")
		found.Drift = append(found.Drift, hooksDiffer.With(s.show(s.Settings), events, s.initCommand()))
	}
	s.findFaults(&found, parsed)
	return found
}

func (s site) describePlugin(parsed settings) Installation {
	found := Installation{Client: s.client, Scope: s.scope, Settings: s.Settings, Plugin: true, Program: ProgramName}
	found.Events = slices.Sorted(maps.Keys(parsed.client.Hooks.Table(agent.Wiring{})))
	s.findFaults(&found, parsed)
	return found
}

func (s site) findFaults(found *Installation, parsed settings) {
	if err := parsed.ignored(); err != nil {
		found.Faults = append(found.Faults, unusable.With(err))
	}
	// Only the client can expand a variable in a line that a person wrote.
	if found.ProgramPath = locate(found.Program); found.ProgramPath == "" && !strings.ContainsAny(found.Program, "$~") {
		found.Faults = append(found.Faults, programGone.With(s.show(s.Settings), found.Program, s.initCommand()))
	}
	found.Faults = append(found.Faults, offSwitches(parsed.client, s.places)...)
}

func (s site) show(path string) string { return Shorten(s.places.Root, path) }

func (s site) initCommand() string {
	return "onscope init --agent " + s.client.Name + " --scope " + string(s.scope)
}

func ifOwned(path string) string {
	if text, _ := files.ReadText(path); strings.Contains(text, ownedMarker) {
		return path
	}
	return ""
}

// offSwitches lists the settings, of any scope, that keep a client's hooks from working in this project.
func offSwitches(client *agent.Client, places agent.Places) []locale.Message {
	var found []locale.Message
	var seen []string
	for _, file := range guardFilesAt(places) {
		if file.client != client || slices.Contains(seen, file.path) || file.role != hooksRole && file.role != optionsRole {
			continue
		}
		seen = append(seen, file.path)
		text, _ := files.ReadText(file.path)
		var switches agent.Switches
		if file.role == optionsRole {
			switches = client.Hooks.Switches(file.path, text)
		} else if parsed, err := loadable(client, file.path, text); err == nil {
			switches = parsed.switches()
		}
		for _, setting := range switches.Off {
			found = append(found, hooksOff.With(Shorten(places.Root, file.path), plain.Clip(setting, maxQuote), client.Title))
		}
	}
	return found
}
