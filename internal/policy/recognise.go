package policy

import (
	"slices"
	"strings"

	"onscope/internal/text/locale"
)

// HoldsDenial reports whether a text holds the reason of a Decision, in any language.
func HoldsDenial(text string) bool {
	return slices.ContainsFunc(locale.All(), func(l locale.Locale) bool {
		_, advice, _ := strings.Cut(denial.In(l), "%s")
		// A client may drop the last full stop.
		return strings.Contains(text, strings.TrimSuffix(advice, "."))
	})
}
