package report

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"onscope/internal/text/locale"
)

var keepPages = flag.String("pages", "", "also save the sample pages in this `folder`, to look at")

// hostileMarkup points only at the test's own server, which fails the test if it is asked.
const hostileMarkup = `"'></script></style></title><img src=/stray onerror="fetch('/stray')"><script>fetch("/stray")</script>` +
	`<a href=/stray>{{.Lang}}</a>` + "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"

func TestPagesInABrowser(t *testing.T) {
	english, simplified := Style{Format: HTML}, Style{Format: HTML, Locale: locale.Simplified}
	driver, err := os.ReadFile(filepath.Join("testdata", "drive.html"))
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{
		"/drive":           string(driver),
		"/history":         renderPage(t, english, History(english, sampleTurns(20))),
		"/run":             render(t, HTML, locale.Traditional, sampleRun()),
		"/hostile-run":     render(t, HTML, locale.English, hostileRun(hostileMarkup)),
		"/hostile-history": renderPage(t, simplified, History(simplified, hostileTurns(hostileMarkup))),
	}
	for path, page := range pages {
		if *keepPages != "" {
			if err := os.WriteFile(filepath.Join(*keepPages, path+".html"), []byte(page), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if pages[r.URL.Path] == "" {
			t.Errorf("a page requested %s", r.URL)
		}
		_, _ = io.WriteString(w, pages[r.URL.Path])
	}))
	defer server.Close()

	const sound = "fits, 1 script, 0 foreign, 0 loaded"
	want := map[string]string{
		"unfiltered":              "23 items, 20 turns, 0 notices",
		"open":                    "5 items, 5 turns, 0 notices",
		"open, of one agent":      "2 items, 2 turns, 0 notices",
		"denied":                  "1 items, 1 turns, 0 notices",
		"search":                  "4 items, 4 turns, 0 notices",
		"fruitless search":        "0 items, 0 turns, 1 notices",
		"click on a rule's bar":   "4 items, 4 turns, 0 notices",
		"one rule of a run":       "1 items, line 12",
		"focus after that click":  "rule",
		"count":                   "4 of 20 turns",
		"address":                 "#rule=wording%2Fdefer",
		"opened at that address":  "4 items of wording/defer",
		"reloaded":                "en, " + sound,
		"search for states":       "disclosed and open",
		"search for our question": "0 items",
		"theme changes":           "true",
		"history":                 "en, " + sound,
		"run":                     "zh-Hant, " + sound,
		"hostile-run":             "en, " + sound,
		"hostile-history":         "zh-Hans, " + sound,
		"hostile text":            hostileMarkup,
	}
	if diff := cmp.Diff(want, browse(t, server.URL+"/drive")); diff != "" {
		t.Error(diff)
	}
}

// browse opens the driving page in Chromium, and returns what it saw.
func browse(t *testing.T, address string) map[string]string {
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal("CI needs chromium on PATH")
	} else if err != nil {
		t.Skip("chromium is not on PATH, so the pages are not tested in a browser")
	}
	home := t.TempDir()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--user-data-dir=" + home, "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, chromium, append(args, address)...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr, cmd.WaitDelay = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH")}, &stderr, 30*time.Second
	dom, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var encoded string
	_, result, _ := strings.Cut(string(dom), "SEEN ")
	_, _ = fmt.Sscan(result, &encoded)
	decoded, _ := url.PathUnescape(encoded)
	var seen map[string]string
	if err := json.Unmarshal([]byte(decoded), &seen); err != nil {
		t.Fatalf("the driving script did not finish: %v\n%s\n%s", err, dom, &stderr)
	}
	return seen
}
