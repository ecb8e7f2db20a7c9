package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"onscope/internal/cli"
	"onscope/internal/text/locale"
)

// The packages themselves are built, installed and run by .ci/install-test.

func TestEveryCommandHasAManPageInEachLanguage(t *testing.T) {
	pages, err := manPages()
	if err != nil {
		t.Fatal(err)
	}
	for folder, language := range map[string]locale.Locale{"": locale.English, "zh_TW/": locale.Traditional, "zh_CN/": locale.Simplified} {
		for _, command := range cli.Tree(language).Commands() {
			name := "man/" + folder + "man1/onscope-" + command.Name() + ".1"
			i := slices.IndexFunc(pages, func(f file) bool { return f.inArchive == name })
			if (i >= 0) != command.IsAvailableCommand() {
				t.Errorf("%s: there is a page: %t", name, i >= 0)
			} else if start, _, _ := strings.Cut(command.Short, " "); i >= 0 && !bytes.Contains(pages[i].data, []byte(start)) {
				t.Errorf("%s does not say %q", name, start)
			}
		}
	}
}

func TestNoticesQuoteBundledLicencesAndNeedOne(t *testing.T) {
	var out bytes.Buffer
	module := fstest.MapFS{"LICENSE": {Data: []byte("outer terms")}, "src/unicode/COPYING": {Data: []byte("inner terms")}, "license.go": {Data: []byte("code")}}
	if err := quoteLicences(&out, "a", module); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "outer terms") || !strings.Contains(got, "inner terms") || strings.Contains(got, "code\n=") {
		t.Errorf("got %s", got)
	}
	if err := quoteLicences(&out, "b", fstest.MapFS{"main.go": {}}); err == nil {
		t.Error("a module without a licence was accepted")
	}
}

func TestZipHoldsItsMembers(t *testing.T) {
	var packed bytes.Buffer
	if err := packZip(&packed, []file{{inArchive: "a/onscope.exe", data: []byte("binary")}}); err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(archive, "a/onscope.exe"); string(data) != "binary" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestATagMustNameTheVersion(t *testing.T) {
	if err := run(t.TempDir(), "v0.0.0-other", "host"); err == nil || !strings.Contains(err.Error(), "internal/system/version") {
		t.Errorf("got %v", err)
	}
}

func TestAppleStubsListTheSymbolsOfGosOwnSource(t *testing.T) {
	goRoot, err := output("go", "env", "GOROOT")
	if err != nil {
		t.Fatal(err)
	}
	stubs, err := appleStubs(os.DirFS(filepath.Join(goRoot, "src")))
	if err != nil {
		t.Fatal(err)
	}
	for name, symbol := range map[string]string{
		"libresolv.tbd": "_res_9_ninit",
		"CoreFoundation.framework/CoreFoundation.tbd": "_CFRelease",
		"Security.framework/Security.tbd":             "_SecTrustEvaluateWithError",
	} {
		if !strings.Contains(stubs[name], symbol) {
			t.Errorf("%s lacks %s:\n%s", name, symbol, stubs[name])
		}
	}
}

func TestAnUnknownPlatformNamesTheChoices(t *testing.T) {
	if _, err := choosePlatforms("macos"); err == nil || !strings.Contains(err.Error(), "darwin/arm64") {
		t.Errorf("got %v", err)
	}
}
