package config

import (
	"fmt"
	"maps"
	"slices"

	"onscope/internal/text/pathname"
	"onscope/internal/work"
)

// Weakened lists the ways in which an edit to a config file loosens the guard.
func Weakened(path, beforeText, afterText string) []work.Weakening {
	before, err := Parse(path, beforeText)
	if err != nil {
		return nil
	}
	after, err := Parse(path, afterText)
	if err != nil {
		return []work.Weakening{{Path: path, What: broken.With()}}
	}
	var found []work.Weakening
	for _, quote := range loosenings(before.Config, after.Config) {
		found = append(found, work.Weakening{Path: path, Quote: quote, What: loosened.With(quote)})
	}
	return found
}

func loosenings(before, after Config) []string {
	var quotes []string
	note := func(loosens bool, format string, args ...any) {
		if loosens {
			quotes = append(quotes, fmt.Sprintf(format, args...))
		}
	}
	note(slices.Index(Presets(), after.Preset) < slices.Index(Presets(), before.Preset), "preset = %q", after.Preset)
	note(before.Spec != "" && after.Spec != before.Spec, "spec = %q", after.Spec)
	note(!slices.Equal(before.Review.Command, after.Review.Command), "review.command = %q", after.Review.Command)
	note(exceptionsMoved(before.Lock, after.Lock), "lock = %q", after.Lock)
	note(exceptionsMoved(before.Ignore, after.Ignore), "ignore = %q", after.Ignore)
	// Any new role takes some rules off a file: the test rules do not read the product, nor the code rules a test.
	note(!slices.Equal(before.Paths.Product, after.Paths.Product), "paths.product = %q", after.Paths.Product)
	note(!slices.Equal(before.Paths.Test, after.Paths.Test), "paths.test = %q", after.Paths.Test)
	note(exceptionsMoved(before.Paths.Sample, after.Paths.Sample), "paths.sample = %q", after.Paths.Sample)
	note(exceptionsMoved(before.Paths.Generated, after.Paths.Generated), "paths.generated = %q", after.Paths.Generated)
	note(before.Ask.Default && !after.Ask.Default, "ask.default = false")
	note(breadth(after.Ask.Profile) > breadth(before.Ask.Profile), "ask.profile = %q", after.Ask.Profile)
	for _, list := range []struct {
		edit    string
		entries []string
	}{
		{"lock -=", added(after.Lock, before.Lock)},
		{"ignore +=", added(before.Ignore, after.Ignore)},
		{"paths.sample +=", added(before.Paths.Sample, after.Paths.Sample)},
		{"paths.generated +=", added(before.Paths.Generated, after.Paths.Generated)},
		{"ask.domains +=", added(before.Ask.Domains, after.Ask.Domains)},
		{"ask.tools +=", added(before.Ask.Tools, after.Ask.Tools)},
		{"wording.add -=", added(after.Wording.Add, before.Wording.Add)},
		{"wording.remove +=", added(before.Wording.Remove, after.Wording.Remove)},
		{"code.add -=", added(after.Code.Add, before.Code.Add)},
		{"dismiss +=", added(dismissedIDs(before), dismissedIDs(after))},
	} {
		note(len(list.entries) > 0, "%s %q", list.edit, list.entries)
	}
	weights := []work.Level{work.Off, work.Note, "", work.Warning}
	for _, rule := range slices.Sorted(maps.Keys(after.Rules)) {
		isLighter := slices.Index(weights, after.Rules[rule]) < slices.Index(weights, before.Rules[rule])
		note(isLighter, "rules.%q = %q", rule, after.Rules[rule])
	}
	return quotes
}

// exceptionsMoved reports whether a list of globs differs up to its last glob with a !, where order and presence
// both decide what is matched.
func exceptionsMoved(before, after []string) bool {
	upToLastException := func(globs []string) []string {
		for len(globs) > 0 && !pathname.IsException(globs[len(globs)-1]) {
			globs = globs[:len(globs)-1]
		}
		return globs
	}
	return !slices.Equal(upToLastException(before), upToLastException(after))
}

func dismissedIDs(c Config) []string {
	ids := make([]string, len(c.Dismiss))
	for i, dismissal := range c.Dismiss {
		ids[i] = dismissal.ID
	}
	return ids
}
