package config

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"onscope/internal/text/locale"
)

var (
	badSyntax = locale.T("%s:%d: %s; fix that line", "%s:%d：%s，請修正這一行", "%s:%d：%s，请修正这一行")
	widePunct = locale.T("%s:%d: TOML does not read %q; type the plain ASCII character instead",
		"%s:%d：TOML 無法讀取 %q，請改用半形字元", "%s:%d：TOML 无法读取 %q，请改用半角字符")
	notASetting = locale.T("%s:%d: this line is not `key = value`; put # in front of it if it is a title or a comment",
		"%s:%d：這一行不是 `key = value`；若是標題或註解，請在前面加上 #", "%s:%d：这一行不是 `key = value`；若是标题或注释，请在前面加上 #")
	wrongType = locale.T(`%s:%d: wrong kind of value; write text as "text", a list as ["a", "b"] and a switch as true or false`,
		`%s:%d：值的型別不對；文字請寫成 "text"，清單寫成 ["a", "b"]，開關寫成 true 或 false`,
		`%s:%d：值的类型不对；文字请写成 "text"，列表写成 ["a", "b"]，开关写成 true 或 false`)
	unknownKey = locale.T("%s:%d: unknown key %q is ignored; check its spelling and its section",
		"%s:%d：已忽略不認得的設定 %q，請檢查拼字與所在區段", "%s:%d：已忽略无法识别的配置 %q，请检查拼写与所在小节")
	tooNew = locale.T("%s has format version %d, and this onscope reads up to %d; upgrade onscope",
		"%s 的格式版本是 %d，這個 onscope 最高只支援 %d，請升級 onscope", "%s 的格式版本是 %d，这个 onscope 最高只支持 %d，请升级 onscope")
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
