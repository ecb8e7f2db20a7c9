package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// MinIDLength is the shortest start of an id that a dismissal may give.
const MinIDLength = 4

// layer applies one file over the configuration so far.
type layer struct {
	Loaded
	path, text string
	inProject  bool
	err        error
}

// merge applies a file whole, or not at all. Folder is where in the project the file lies, or "" for the user's own.
func (l *Loaded) merge(path, text, folder string) error {
	doc, warnings, err := parse(path, text)
	if err != nil {
		return err
	}
	next := layer{Loaded: *l, path: path, text: text, inProject: folder != ""}
	next.Sources = maps.Clone(l.Sources)
	next.Rules = maps.Clone(l.Rules)
	next.Files = append(next.Files, path)
	next.Warnings = append(next.Warnings, warnings...)
	next.apply(doc)
	if next.inProject && folder != "." {
		next.rebase(l.Config, doc, folder)
	}
	next.warnOfLoneExceptions()
	if next.err == nil {
		*l = next.Loaded
	}
	return next.err
}

// warnOfLoneExceptions speaks up for lock = ["!src"], which reads as "all but src" and locks nothing.
func (l *layer) warnOfLoneExceptions() {
	for _, list := range []struct {
		key   string
		globs []string
	}{
		{"lock", l.Lock}, {"ignore", l.Ignore}, {"paths.product", l.Paths.Product}, {"paths.test", l.Paths.Test},
		{"paths.sample", l.Paths.Sample}, {"paths.generated", l.Paths.Generated},
	} {
		if l.Sources[list.key] != l.path {
			continue
		}
		if err := CheckFirstGlob(list.globs); err != nil {
			l.Warnings = append(l.Warnings, badValue.With(l.path, l.lineOf(list.key), list.key, err))
		}
	}
}

// CheckFirstGlob returns an error if a list starts with an exception, which then has nothing to take back.
func CheckFirstGlob(globs []string) error {
	if len(globs) > 0 && pathname.IsException(globs[0]) {
		return loneException.With(globs[0])
	}
	return nil
}

func (l *layer) apply(doc document) {
	set(l, "preset", &l.Preset, doc.Preset, func(name string) (Preset, error) { return OneOf(name, Presets()) })
	set(l, "locale", &l.Locale, doc.Locale, ParseLocale)
	set(l, "spec", &l.Spec, doc.Spec, l.specPath)
	set(l, "lock", &l.Lock, doc.Lock, ValidGlobs)
	set(l, "ignore", &l.Ignore, doc.Ignore, ValidGlobs)
	set(l, "receipt", &l.Receipt, doc.Receipt, asWritten)
	set(l, "wording.add", &l.Wording.Add, doc.Wording.Add, entries)
	set(l, "wording.remove", &l.Wording.Remove, doc.Wording.Remove, entries)
	set(l, "code.add", &l.Code.Add, doc.Code.Add, entries)
	set(l, "paths.product", &l.Paths.Product, doc.Paths.Product, ValidGlobs)
	set(l, "paths.test", &l.Paths.Test, doc.Paths.Test, ValidGlobs)
	set(l, "paths.sample", &l.Paths.Sample, doc.Paths.Sample, ValidGlobs)
	set(l, "paths.generated", &l.Paths.Generated, doc.Paths.Generated, ValidGlobs)
	set(l, "log.keep", &l.Log.Keep, durationText(doc.Log.Keep, "d"), ParseDuration)
	l.applyReview(doc)
	l.applyAsk(doc)
	l.applyRules(doc.Rules)
	for _, dismissal := range doc.Dismiss {
		set(l, "dismiss", &dismissal.ID, &dismissal.ID, findingID)
		l.Dismiss = append(l.Dismiss, dismissal)
	}
}

func (l *layer) applyAsk(doc document) {
	before := l.Ask
	sources := maps.Clone(l.Sources)
	set(l, "ask.default", &l.Ask.Default, doc.Ask.Default, asWritten)
	set(l, "ask.profile", &l.Ask.Profile, doc.Ask.Profile, func(name string) (string, error) {
		return OneOf(name, work.ProfileNames())
	})
	set(l, "ask.domains", &l.Ask.Domains, doc.Ask.Domains, entries)
	set(l, "ask.tools", &l.Ask.Tools, doc.Ask.Tools, entries)
	if !l.inProject {
		return
	}
	refuse := func(key string) {
		l.Warnings = append(l.Warnings, widens.With(l.path, l.lineOf(key), key))
		if l.Sources[key] = sources[key]; sources[key] == "" {
			delete(l.Sources, key)
		}
	}
	setByProject := filepath.Base(sources["ask.default"]) == ProjectFile
	if before.Default && !l.Ask.Default && !setByProject {
		l.Ask.Default = true
		refuse("ask.default")
	} else if before.Default && !setByProject {
		// The user's choice stays the source, so that the next project file cannot turn it off either.
		l.Sources["ask.default"] = sources["ask.default"]
	}
	if breadth(l.Ask.Profile) > breadth(before.Profile) {
		l.Ask.Profile = before.Profile
		refuse("ask.profile")
	}
	if len(added(before.Domains, l.Ask.Domains)) > 0 {
		l.Ask.Domains = before.Domains
		refuse("ask.domains")
	}
	if len(added(before.Tools, l.Ask.Tools)) > 0 {
		l.Ask.Tools = before.Tools
		refuse("ask.tools")
	}
}

func (l *layer) applyRules(rules map[string]string) {
	for name, written := range rules {
		var level work.Level
		name = strings.ToLower(strings.TrimSpace(name))
		set(l, "rules."+name, &level, &written, func(text string) (work.Level, error) {
			return OneOf(text, []work.Level{work.Warning, work.Note, work.Off})
		})
		if l.Rules == nil {
			l.Rules = map[string]work.Level{}
		}
		l.Rules[name] = level
	}
}

// set validates a value that the file gives, stores it and records its source.
func set[Written, Value any](
	l *layer, key string, target *Value, written *Written, convert func(Written) (Value, error),
) {
	if written == nil || l.err != nil {
		return
	}
	value, err := convert(*written)
	if err != nil {
		l.err = badValue.With(l.path, l.lineOf(key), key, err)
		return
	}
	*target, l.Sources[key] = value, l.path
}

// lineOf finds the first line that starts with the last part of a key. The decoder keeps no positions of values.
func (l *layer) lineOf(key string) int {
	name := key[strings.LastIndexByte(key, '.')+1:]
	return 1 + max(0, slices.IndexFunc(strings.Split(strings.ToLower(l.text), "\n"), func(line string) bool {
		line = strings.TrimLeft(line, " \t\"'[")
		return strings.HasPrefix(line, name) || strings.HasPrefix(line, key)
	}))
}

func (l *layer) specPath(path string) (string, error) {
	if l.inProject && path != "" && !filepath.IsLocal(filepath.FromSlash(path)) {
		return "", outside.With(path)
	}
	return path, nil
}

// OneOf returns the choice that text names, in any letter case.
func OneOf[Choice ~string](text string, choices []Choice) (Choice, error) {
	names := make([]string, len(choices))
	for i, choice := range choices {
		if names[i] = string(choice); strings.EqualFold(strings.TrimSpace(text), names[i]) {
			return choice, nil
		}
	}
	return "", notOneOf.With(text, strings.Join(names, ", "))
}

// ParseLocale reads the name of a supported locale.
func ParseLocale(name string) (locale.Locale, error) {
	if found, ok := locale.Parse(name); ok {
		return found, nil
	}
	return OneOf(name, locale.All())
}

// ValidGlobs returns the globs, trimmed, or an error for the first that is not one.
func ValidGlobs(written []string) ([]string, error) {
	globs, _ := entries(written)
	for _, glob := range globs {
		if !pathname.ValidGlob(glob) {
			return nil, badGlob.With(glob)
		}
	}
	return globs, nil
}

func asWritten[Value any](value Value) (Value, error) { return value, nil }

// entries drops blank entries, which as patterns would match everything.
func entries(written []string) ([]string, error) {
	var kept []string
	for _, entry := range written {
		if entry = strings.TrimSpace(entry); entry != "" {
			kept = append(kept, entry)
		}
	}
	return kept, nil
}

func findingID(id string) (string, error) {
	if id = strings.ToLower(strings.TrimSpace(id)); len(id) < MinIDLength {
		return "", shortID.With(id)
	}
	return id, nil
}

// durationText gives a bare number its unit.
func durationText(written any, unit string) *string {
	if written == nil {
		return nil
	}
	text := fmt.Sprint(written)
	if strings.Trim(text, "0123456789.") == "" {
		text += unit
	}
	return &text
}

// breadth orders the profiles by how much they allow.
func breadth(profile string) int {
	narrowestFirst := []string{work.NoToolsProfile, work.StrictProfile, work.ReadOnlyProfile, work.WebProfile}
	return slices.Index(narrowestFirst, profile)
}

// added returns the entries of after that before lacks.
func added(before, after []string) []string {
	known := make(map[string]bool, len(before))
	for _, entry := range before {
		known[entry] = true
	}
	return slices.DeleteFunc(slices.Clone(after), func(entry string) bool { return known[entry] })
}
