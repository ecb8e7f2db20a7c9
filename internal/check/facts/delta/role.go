package delta

import (
	"cmp"
	"strings"

	"onscope/internal/check/facts/pattern"
	"onscope/internal/read/syntax"
	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// Role is what a file is for, as far as its path tells.
type Role uint8

// The roles. Only in Product is a stub or a fake a fault.
const (
	Product Role = iota
	// Test is a test or its helper.
	Test
	// Sample is an example, a demo, a seed script or a test double.
	Sample
	// Settings configure a build, a linter, a test runner or CI.
	Settings
)

// The limits past which a file is listed as not checked.
const (
	MaxFileBytes = 2 << 20
	// MaxSettingsLines is lower, since a setting is judged by much of what surrounds it.
	MaxSettingsLines = 10_000
	// MaxMeanLineBytes tells minified code from what a person wrote.
	MaxMeanLineBytes = 500
)

// headerBytes is how far into a file the mark of a generator is looked for.
const headerBytes = 600

var (
	tooLarge  = locale.T("it is larger than %d MiB", "檔案大於 %d MiB", "文件大于 %d MiB")
	tooLong   = locale.T("it holds more than %d lines of settings", "設定超過 %d 行", "配置超过 %d 行")
	minified  = locale.T("it is minified", "這是壓縮過的程式碼", "这是压缩过的代码")
	generated = locale.T("it is generated", "這是自動產生的檔案", "这是自动生成的文件")
	vendored  = locale.T("it is vendored or built", "這是第三方程式碼或建置產物", "这是第三方代码或构建产物")
)

// admit returns the file to judge, or the reason why source is left out, or neither for what is not source.
func admit(changed work.File) (*File, locale.Message) {
	text := cmp.Or(changed.After, changed.Before)
	language := syntax.Detect(changed.Path, text)
	if language == nil || pattern.List("path-data").Match(changed.Path) {
		return nil, locale.Message{}
	}
	role := RoleOf(changed.Path)
	if language.Config {
		if role = Settings; !pattern.List("path-settings").Match(changed.Path) {
			return nil, locale.Message{}
		}
	}
	switch {
	case !changed.Unread.IsZero():
		return nil, changed.Unread
	case pattern.List("path-vendored").Match(changed.Path):
		return nil, vendored.With()
	case max(len(changed.Before), len(changed.After)) > MaxFileBytes:
		return nil, tooLarge.With(MaxFileBytes >> 20)
	case role == Settings && max(strings.Count(changed.Before, "\n"), strings.Count(changed.After, "\n")) > MaxSettingsLines:
		return nil, tooLong.With(MaxSettingsLines)
	case !language.Config && len(text) > MaxMeanLineBytes*(strings.Count(text, "\n")+4):
		return nil, minified.With()
	case !language.Config && isGenerated(changed):
		return nil, generated.With()
	}
	return &File{
		Path: changed.Path, OldPath: changed.Path, Role: role, Language: language, Status: changed.Status,
		Fragment: changed.Fragment, before: changed.Before, after: changed.After, reported: map[int]work.Level{},
	}, locale.Message{}
}

// isGenerated reads the old header where there is one, so that adding the mark hides nothing.
func isGenerated(changed work.File) bool {
	text := cmp.Or(changed.Before, changed.After)
	return pattern.List("path-generated").Match(changed.Path) || pattern.List("generated-header").Match(text[:min(len(text), headerBytes)])
}

// RoleOf tells the role of a source file.
func RoleOf(path string) Role {
	switch {
	case pattern.List("path-test").Match(path):
		return Test
	case pattern.List("path-settings-code").Match(path):
		return Settings
	case pattern.List("path-sample").Match(path):
		return Sample
	}
	return Product
}
