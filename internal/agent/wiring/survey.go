package wiring

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"onscope/internal/agent"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Survey is what a client's settings hold around the guard.
type Survey struct {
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

// settingsFile is a file of settings that exists, with its text.
type settingsFile struct {
	site       Site
	path, text string
}

// settingsFiles reads the files that a client loads when it is started in a folder, the narrowest scope first.
func settingsFiles(client *agent.Client, folder string) (found []settingsFile) {
	for _, site := range sitesOf(client, folder) {
		for _, path := range append([]string{site.Settings}, site.Options...) {
			isKnown := slices.ContainsFunc(found, func(file settingsFile) bool { return file.path == path })
			if text, err := files.ReadText(path); err == nil && !isKnown && site.reaches(folder) {
				found = append(found, settingsFile{site, path, text})
			}
		}
	}
	return found
}

func (f settingsFile) holdsTable() bool { return f.path == f.site.Settings && f.site.hasTable() }

// OffSwitches lists the settings, of any scope, that keep a client's hooks from working in a folder.
func OffSwitches(client *agent.Client, folder string) (found []locale.Message) {
	for _, file := range settingsFiles(client, folder) {
		var switches agent.Switches
		if slices.Contains(file.site.Options, file.path) {
			switches = switchesIn(client, file.path, file.text)
		} else if parsed, err := loadable(client, file.path, file.text); err == nil && file.holdsTable() {
			switches = parsed.switches()
		}
		for _, setting := range switches.Off {
			found = append(found, hooksOff.With(file.site.show(file.path), plain.Clip(setting, maxQuote), client.Title))
		}
	}
	return found
}

// SurveyOf reads every settings file that a client loads when it is started in a folder.
func SurveyOf(client *agent.Client, folder string) Survey {
	var survey Survey
	for _, file := range settingsFiles(client, folder) {
		survey.Files = append(survey.Files, file.path)
		if file.holdsTable() {
			survey.read(file.site, file.text)
		}
	}
	return survey
}

func (v *Survey) read(site Site, text string) {
	shown := site.show(site.Settings)
	parsed, err := loadable(site.Client, shown, text)
	if err != nil {
		v.Ignored = append(v.Ignored, err)
		return
	}
	ours := parsed.hooks
	for _, h := range ours {
		if fields := h.alterations(site.Client); len(fields) > 0 {
			quote := plain.Clip(strings.Join(fields, ", "), maxQuote)
			v.Altered = append(v.Altered, alteredHandler.With(shown, h.event(), quote, site.initCommand()))
		}
	}
	for _, groups := range parsed.doc.Root().Member("hooks").Children() {
		for g, group := range groups.Children() {
			for i, handler := range group.Member("hooks").Children() {
				isThis := func(h hook) bool { return h.event() == groups.Key && h.position == [2]int{g, i} }
				if !slices.ContainsFunc(ours, isThis) {
					// A handler without a command is a prompt, an agent or a URL.
					what := handler.Get("[command,type].0").String()
					v.Neighbours = append(v.Neighbours, Neighbour{shown, groups.Key, plain.Clip(what, maxQuote)})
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
		mayDiffer := slices.Contains([]string{"command", "args", "statusMessage"}, field.Key)
		if !mayDiffer && field.Raw != written[field.Key].Raw {
			fields = append(fields, `"`+field.Key+`": `+field.Raw)
		}
	}
	return fields
}
