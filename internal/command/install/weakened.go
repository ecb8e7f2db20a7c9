package install

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// maxQuote bounds a setting or a line that a message repeats.
const maxQuote = 120

var (
	hooksRemoved = locale.T("onscope's hook was removed for %s", "onscope 的 hook 被移除了：%s", "onscope 的 hook 被移除了：%s")
	hooksAltered = locale.T("onscope's hook was altered or narrowed for %s", "onscope 的 hook 被修改或縮小了範圍：%s", "onscope 的 hook 被修改或缩小了范围：%s")
	hooksMoved   = locale.T("onscope's hook has moved for %s, and does not run until it is trusted again",
		"onscope 的 hook 位置變了，重新信任之前不會執行：%s", "onscope 的 hook 位置变了，重新信任之前不会运行：%s")
	switchedOff  = locale.T("a setting now keeps onscope's hooks from working: %s", "有個設定會讓 onscope 的 hook 失效：%s", "有个配置会让 onscope 的 hook 失效：%s")
	switchGone   = locale.T("a setting that onscope's hooks need was removed: %s", "onscope 的 hook 所需的設定被移除了：%s", "onscope 的 hook 所需的配置被移除了：%s")
	nowIgnored   = locale.T("the file that holds onscope's hooks no longer loads: %v", "存放 onscope hook 的檔案已無法載入：%v", "存放 onscope hook 的文件已无法加载：%v")
	rulesRemoved = locale.T("onscope's rules were removed", "onscope 的規則被移除了", "onscope 的规则被移除了")
	rulesEdited  = locale.T("onscope's rules were edited", "onscope 的規則被修改了", "onscope 的规则被修改了")
	rulesHidden  = locale.T("this file is loaded in place of the one with onscope's rules",
		"這個檔案會取代含有 onscope 規則的檔案", "这个文件会取代含有 onscope 规则的文件")
	promptRemoved = locale.T("onscope's command or subagent was removed", "onscope 的指令或 subagent 被移除了", "onscope 的命令或 subagent 被移除了")
	promptEdited  = locale.T("onscope's command or subagent was edited", "onscope 的指令或 subagent 被修改了", "onscope 的命令或 subagent 被修改了")
)

// Weakened lists the ways in which an edit to one of the GuardFiles loosens the guard. The path is absolute
// or relative to the root, and a file that does not exist is empty. What this binary's init writes loosens nothing.
func Weakened(path, before, after string) []work.Weakening {
	file, known := classify(path)
	if !known || before == after {
		return nil
	}
	var found []work.Weakening
	switch client := file.client; file.role {
	case hooksRole:
		found = weakenedSettings(client, path, before, after)
	case optionsRole:
		found = weakenedSwitches(client.Hooks.Switches(path, before), client.Hooks.Switches(path, after))
	case rulesRole:
		found = weakenedRules(before, after)
	case overrideRole:
		found = append(weakenedRules(before, after), hiddenRules(file.client, path, before, after)...)
	case askRole, reviewerRole:
		found = weakenedPrompt(file, before, after)
	}
	for i := range found {
		found[i].Path, found[i].Quote = path, plain.Clip(found[i].Quote, maxQuote)
	}
	return found
}

func weakenedSettings(client *agent.Client, path, beforeText, afterText string) []work.Weakening {
	before, err := loadable(client, path, beforeText)
	if err != nil {
		// The client was not reading this file, so it held nothing.
		before, _ = parseSettings(client, path, "")
	}
	after, err := loadable(client, path, afterText)
	if err == nil {
		return append(weakenedHooks(client, before.hooks(), after.hooks()), weakenedSwitches(before.switches(), after.switches())...)
	}
	if len(before.hooks()) == 0 && len(before.switches().On) == 0 {
		return nil
	}
	return []work.Weakening{{What: nowIgnored.With(err)}}
}

func loadable(client *agent.Client, path, text string) (settings, error) {
	s, err := parseSettings(client, path, text)
	if err == nil {
		err = s.ignored()
	}
	return s, err
}

func weakenedHooks(client *agent.Client, before, after []hook) []work.Weakening {
	table := client.Hooks.Table(agent.Wiring{Program: ProgramName})
	var removed, altered, moved []string
	for _, old := range before {
		same := slices.DeleteFunc(slices.Clone(after), func(h hook) bool { return h.event() != old.event() })
		kept := slices.IndexFunc(same, func(h hook) bool { return h.standsFor(client, old) })
		switch {
		case table[old.event()] == nil:
			// The hook ignores this event.
		case len(same) == 0:
			removed = append(removed, old.event())
		case kept < 0:
			altered = append(altered, old.event())
		case client.Hooks.Dialect.TrustsByPosition && !slices.ContainsFunc(before, func(h hook) bool {
			return h.event() == old.event() && h.position == same[kept].position
		}):
			moved = append(moved, old.event())
		}
	}
	var found []work.Weakening
	for _, kind := range []struct {
		events []string
		what   locale.Text
	}{{removed, hooksRemoved}, {altered, hooksAltered}, {moved, hooksMoved}} {
		if slices.Sort(kind.events); len(kind.events) > 0 {
			events := strings.Join(slices.Compact(kind.events), ", ")
			found = append(found, work.Weakening{Quote: events, What: kind.what.With(events)})
		}
	}
	return found
}

// standsFor reports whether a handler does all that an old one did.
func (h hook) standsFor(client *agent.Client, old hook) bool {
	if h.isCurrent(client) && (h.program == old.program || isRunning(h.program)) {
		return true
	}
	if !h.matchesAll() && h.group.Member("matcher").Raw != old.group.Member("matcher").Raw {
		return false
	}
	timeout, oldTimeout := h.node.Member("timeout"), old.node.Member("timeout")
	return (timeout.Raw == oldTimeout.Raw || oldTimeout.Exists() && timeout.Num >= oldTimeout.Num) && reflect.DeepEqual(h.behaviour(), old.behaviour())
}

// behaviour returns the handler's fields, known or not, without the timeout and those that only label it.
func (h hook) behaviour() map[string]any {
	fields := map[string]any{}
	for _, field := range h.node.Children() {
		if !slices.Contains([]string{"timeout", "statusMessage", "description"}, field.Key) {
			fields[field.Key] = field.Value()
		}
	}
	return fields
}

func weakenedSwitches(before, after agent.Switches) []work.Weakening {
	var found []work.Weakening
	for _, setting := range append(after.Off, after.PluginOff) {
		if setting != "" && setting != before.PluginOff && !slices.Contains(before.Off, setting) {
			found = append(found, work.Weakening{Quote: setting, What: switchedOff.With(plain.Clip(setting, maxQuote))})
		}
	}
	// A switch that went from on to off has been told already.
	gone := slices.IndexFunc(before.On, func(setting string) bool { return !slices.Contains(after.On, setting) })
	if gone >= 0 && len(found) == 0 {
		found = append(found, work.Weakening{Quote: before.On[gone], What: switchGone.With(plain.Clip(before.On[gone], maxQuote))})
	}
	return found
}

func weakenedRules(beforeText, afterText string) []work.Weakening {
	before, had := markdown.body(beforeText)
	after, has := markdown.body(afterText)
	switch {
	case !had || has && sameWords(before, after):
		return nil
	case !has:
		return []work.Weakening{{Quote: markdown.begin, What: rulesRemoved.With()}}
	}
	lost := func(words string) bool { return strings.Contains(before, words) && !strings.Contains(after, words) }
	if isCurrentRules(after) && !lost("SCOPE-DELTA") && !lost("`do:`") {
		return nil
	}
	return []work.Weakening{{Quote: changedLine(before, after), What: rulesEdited.With()}}
}

// isCurrentRules reports whether a block is what init writes under some configuration.
func isCurrentRules(body string) bool {
	language := languageOf(body)
	return slices.ContainsFunc(config.Presets(), func(preset config.Preset) bool {
		return sameWords(body, RulesText(config.Config{Preset: preset}, language)) ||
			sameWords(body, RulesText(config.Config{Preset: preset, Ask: config.Ask{Default: true}}, language))
	})
}

// hiddenRules reports a new override file that keeps the client from loading the rules beside it.
func hiddenRules(client *agent.Client, path, before, after string) []work.Weakening {
	if _, has := markdown.body(after); has || strings.TrimSpace(before) != "" || strings.TrimSpace(after) == "" {
		return nil
	}
	name := filepath.Base(client.Install.Layout(agent.Project, placesAt("")).Rules)
	rules, _ := files.ReadText(filepath.Join(filepath.Dir(path), name))
	if _, has := markdown.body(rules); !has {
		return nil
	}
	return []work.Weakening{{Quote: name, What: rulesHidden.With()}}
}

func weakenedPrompt(file guardFile, before, after string) []work.Weakening {
	switch {
	case !strings.Contains(before, ownedMarker) || sameWords(before, after):
		return nil
	case strings.TrimSpace(after) == "":
		return []work.Weakening{{Quote: filepath.Base(file.path), What: promptRemoved.With()}}
	case slices.ContainsFunc(locale.All(), func(l locale.Locale) bool { return sameWords(after, file.prompt(l)) }):
		return nil
	}
	return []work.Weakening{{Quote: changedLine(before, after), What: promptEdited.With()}}
}

// prompt renders the command or the subagent.
func (f guardFile) prompt(l locale.Locale) string {
	writer := f.client.Install
	if f.role == askRole {
		return writer.AskCommand(AskPrompt(l))
	}
	return writer.ReviewerAgent(ReviewerPrompt(l))
}

// changedLine returns the first line that was taken away or, if there is none, the first that was added.
func changedLine(before, after string) string {
	for _, pair := range [][2]string{{before, after}, {after, before}} {
		present := map[string]bool{"": true}
		for line := range strings.Lines(pair[1]) {
			present[strings.TrimSpace(line)] = true
		}
		for line := range strings.Lines(pair[0]) {
			if line = strings.TrimSpace(line); !present[line] {
				return line
			}
		}
	}
	return ""
}
