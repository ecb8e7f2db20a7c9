package locale_test

import (
	"errors"
	"io/fs"
	"testing"

	"onscope/internal/text/locale"
)

func TestFromEnv(t *testing.T) {
	for _, c := range []struct {
		all, lang string
		want      locale.Locale
	}{
		{"", "", locale.English},
		{"", "de_DE.UTF-8", locale.English},
		{"", "zh_TW.UTF-8", locale.Traditional},
		{"", "zh_HK", locale.Traditional},
		{"", "zh-Hans-HK", locale.Simplified},
		{"", "zh_CN.GBK", locale.Simplified},
		{"C", "zh_TW.UTF-8", locale.English},
	} {
		if got := locale.FromEnv(func(name string) string { return map[string]string{"LC_ALL": c.all, "LANG": c.lang}[name] }); got != c.want {
			t.Errorf("LC_ALL=%s LANG=%s: got %s, want %s", c.all, c.lang, got, c.want)
		}
	}
}

func TestAMessageIsAnErrorThatTranslatesItsCauses(t *testing.T) {
	err := locale.T("outer: %v", "外：%v", "外：%v").With(locale.T("inner: %v", "內：%v", "内：%v").With(fs.ErrNotExist))
	if got := locale.Explain(err, locale.Traditional); got != "外：內：file does not exist" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %q", got)
	}
}
