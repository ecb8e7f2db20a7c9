package status

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"onscope/internal/store/config"
)

// setting is one key of the effective config.
type setting struct {
	Key string `json:"key"`
	// Value is text, a switch or a list of texts.
	Value any `json:"value"`
	// Source is the file that set the key. It is empty for a default.
	Source string `json:"source,omitempty"`
}

func (s setting) text() string {
	if list, isList := s.Value.([]string); isList {
		return "[" + strings.Join(list, ", ") + "]"
	}
	return fmt.Sprint(s.Value)
}

// settings lists the keys that have a default, and the others if a file sets them.
func (s Status) settings() []setting {
	c := s.Config
	var list []setting
	always := func(key string, value any) { list = append(list, setting{key, value, s.show(c.Sources[key])}) }
	ifSet := func(key string, value any) {
		if texts, isList := value.([]string); isList {
			value = append([]string{}, texts...)
		}
		if c.Sources[key] != "" {
			always(key, value)
		}
	}
	always("preset", string(c.Preset))
	always("locale", string(c.Language()))
	ifSet("spec", c.Spec)
	ifSet("lock", c.Lock)
	ifSet("ignore", c.Ignore)
	ifSet("receipt", c.Receipt)
	always("ask.default", c.Ask.Default)
	always("ask.profile", c.Ask.Profile)
	ifSet("ask.domains", c.Ask.Domains)
	ifSet("ask.tools", c.Ask.Tools)
	for _, rule := range slices.Sorted(maps.Keys(c.Rules)) {
		always("rules."+rule, string(c.Rules[rule]))
	}
	ifSet("wording.add", c.Wording.Add)
	ifSet("wording.remove", c.Wording.Remove)
	ifSet("code.add", c.Code.Add)
	ifSet("paths.product", c.Paths.Product)
	ifSet("paths.test", c.Paths.Test)
	ifSet("paths.sample", c.Paths.Sample)
	ifSet("paths.generated", c.Paths.Generated)
	ifSet("review.model", c.Review.Model)
	ifSet("review.command", c.Review.Command)
	timeout := c.Review.Timeout
	if c.Preset == config.Careful || len(c.Review.Command) > 0 {
		timeout = c.Review.QuickTimeout
	}
	always("review.timeout", config.FormatDuration(timeout))
	ifSet("review.instructions", c.Review.Instructions)
	always("log.keep", config.FormatDuration(c.Log.Keep))
	var dismissed []string
	for _, dismissal := range c.Dismiss {
		dismissed = append(dismissed, dismissal.ID)
	}
	ifSet("dismiss", dismissed)
	return list
}
