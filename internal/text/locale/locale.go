// Package locale holds every sentence in the three languages that onscope speaks.
//
// A sentence is declared with [T] in the texts.go of the package that says it, so a missing
// translation is a compile error and the hook loads no catalogue at start-up.
package locale

import "strings"

// Locale names a language and script. The zero value reads as English.
type Locale string

// The supported locales.
const (
	English     Locale = "en"
	Traditional Locale = "zh-Hant"
	Simplified  Locale = "zh-Hans"
)

// All lists the supported locales.
func All() []Locale { return []Locale{English, Traditional, Simplified} }

// Parse reads a BCP 47 or POSIX name, such as zh-Hant or zh_TW.UTF-8.
func Parse(name string) (Locale, bool) {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.@: ", r) })
	switch {
	case len(parts) == 0:
		return English, false
	case parts[0] != "zh":
		return English, parts[0] == "en"
	}
	for _, part := range parts[1:] {
		switch part {
		case "hans":
			return Simplified, true
		case "hant", "tw", "hk", "mo":
			return Traditional, true
		}
	}
	return Simplified, true
}

// FromEnv follows the POSIX order of precedence, and falls back to English.
func FromEnv(getenv func(string) string) Locale {
	for _, variable := range []string{"LC_ALL", "LC_MESSAGES", "LANG"} {
		if name := getenv(variable); name != "" {
			found, _ := Parse(name)
			return found
		}
	}
	return English
}
