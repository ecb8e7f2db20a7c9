package config

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"onscope/internal/text/locale"
)

// document is one config file as written. A nil field was not set.
type document struct {
	Version int       `toml:"version"`
	Preset  *string   `toml:"preset"`
	Locale  *string   `toml:"locale"`
	Spec    *string   `toml:"spec"`
	Lock    *[]string `toml:"lock"`
	Ignore  *[]string `toml:"ignore"`
	Receipt *bool     `toml:"receipt"`
	Ask     struct {
		Default *bool     `toml:"default"`
		Profile *string   `toml:"profile"`
		Domains *[]string `toml:"domains"`
		Tools   *[]string `toml:"tools"`
	} `toml:"ask"`
	Rules   map[string]string `toml:"rules"`
	Wording struct {
		Add    *[]string `toml:"add"`
		Remove *[]string `toml:"remove"`
	} `toml:"wording"`
	Code struct {
		Add *[]string `toml:"add"`
	} `toml:"code"`
	Paths struct {
		Product   *[]string `toml:"product"`
		Test      *[]string `toml:"test"`
		Sample    *[]string `toml:"sample"`
		Generated *[]string `toml:"generated"`
	} `toml:"paths"`
	Review struct {
		Model *string `toml:"model"`
		// Timeout is a number of seconds, or text such as "5m".
		Timeout      any       `toml:"timeout"`
		Instructions *string   `toml:"instructions"`
		Command      *[]string `toml:"command"`
	} `toml:"review"`
	Log struct {
		// Keep is a number of days, or text such as "12w".
		Keep any `toml:"keep"`
	} `toml:"log"`
	Dismiss []Dismissal `toml:"dismiss"`
}

// parse decodes a config file, and returns a warning for each unknown key.
func parse(name, text string) (document, []locale.Message, error) {
	var (
		doc      document
		warnings []locale.Message
		unknown  *toml.StrictMissingError
		syntax   *toml.DecodeError
	)
	err := toml.NewDecoder(strings.NewReader(text)).DisallowUnknownFields().Decode(&doc)
	switch {
	case doc.Version > Version:
		return doc, nil, tooNew.With(name, doc.Version, Version)
	case errors.As(err, &unknown):
		for _, key := range unknown.Errors {
			line, _ := key.Position()
			warnings = append(warnings, unknownKey.With(name, line, strings.Join(key.Key(), ".")))
		}
	case errors.As(err, &syntax):
		line, _ := syntax.Position()
		return doc, nil, explainSyntax(name, text, line, err)
	case err != nil:
		return doc, nil, badSyntax.With(name, 1, err)
	}
	return doc, warnings, nil
}

// explainSyntax names the mistakes that people commonly make, where the parser would only name a character.
func explainSyntax(name, text string, line int, err error) error {
	lines := strings.Split(text, "\n")
	written := strings.TrimSpace(lines[min(max(line, 1), len(lines))-1])
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	if strings.Contains(reason, "cannot decode") || strings.Contains(reason, "cannot store") {
		return wrongType.With(name, line)
	}
	for _, r := range lines[min(max(line, 1), len(lines))-1] {
		if strings.ContainsRune("＝“”‘’＂，［］【】「」＃\u3000\u00a0", r) {
			return widePunct.With(name, line, string(r))
		}
	}
	if !strings.ContainsAny(written, `="[]`) && written != "" {
		return notASetting.With(name, line)
	}
	return badSyntax.With(name, line, reason)
}
