package install

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

var alteredHandler = locale.T("In %s the hook for %s has %s, with which the client may skip it or ignore its answer; run `%s` again.",
	"%s 中 %s 的 hook 有 %s，用戶端可能因此略過它或忽略它的回覆；請再執行一次 `%s`。", "%s 中 %s 的 hook 有 %s，客户端可能因此跳过它或忽略它的回复；请再运行一次 `%s`。")

// Survey is what a client's settings hold around the guard.
type Survey struct {
	Places agent.Places
	// Files are the settings files that exist, the narrowest scope first.
	Files []string
	// Ignored says why the client does not load some of them.
	Ignored []error
	// Altered are the fields of our hooks that init does not write.
	Altered []locale.Message
	// Neighbours are the hooks that are not ours.
	Neighbours []Neighbour
}

// Neighbour is somebody else's hook.
type Neighbour struct {
	File    string `json:"file"`
	Event   string `json:"event"`
	Command string `json:"command"`
}

// SurveyOf reads every settings file that applies to a client in a project.
func SurveyOf(client *agent.Client, root string) Survey {
	survey := Survey{Places: placesAt(root)}
	for _, scope := range agent.Scopes() {
		s := siteOf(client, scope, survey.Places)
		for _, path := range []string{s.Settings, s.Options} {
			text, err := files.ReadText(path)
			if err != nil || slices.Contains(survey.Files, path) {
				continue
			}
			if survey.Files = append(survey.Files, path); path == s.Settings {
				survey.read(s, client, text)
			}
		}
	}
	return survey
}

func (v *Survey) read(s site, client *agent.Client, text string) {
	parsed, err := loadable(client, s.show(s.Settings), text)
	if err != nil {
		v.Ignored = append(v.Ignored, err)
		return
	}
	ours := parsed.hooks()
	for _, h := range ours {
		if fields := h.alterations(client); len(fields) > 0 {
			v.Altered = append(v.Altered, alteredHandler.With(s.show(s.Settings), h.event(), plain.Clip(strings.Join(fields, ", "), maxQuote), s.initCommand()))
		}
	}
	for _, groups := range parsed.doc.Root().Member("hooks").Children() {
		for g, group := range groups.Children() {
			for i, handler := range group.Member("hooks").Children() {
				if !slices.ContainsFunc(ours, func(h hook) bool { return h.event() == groups.Key && h.position == [2]int{g, i} }) {
					// A handler without a command is a prompt, an agent or a URL.
					what := handler.Get("[command,type].0").String()
					v.Neighbours = append(v.Neighbours, Neighbour{s.show(s.Settings), groups.Key, plain.Clip(what, maxQuote)})
				}
			}
		}
	}
}

// alterations quotes the matcher and the fields, other than the command line, that differ from what init writes.
func (h hook) alterations(client *agent.Client) (fields []string) {
	groups := client.Hooks.Table(agent.Wiring{})[h.event()]
	if len(groups) == 0 {
		return nil
	}
	if !h.matchesAll() {
		fields = append(fields, `"matcher": `+h.group.Member("matcher").Raw)
	}
	written := gjson.ParseBytes(agent.MustJSON(groups[0].Hooks[0])).Map()
	for _, field := range h.node.Children() {
		if field.Key != "command" && field.Key != "args" && field.Raw != written[field.Key].Raw {
			fields = append(fields, `"`+field.Key+`": `+field.Raw)
		}
	}
	return fields
}
