package brief

import (
	"os"
	"strings"
	"testing"

	"onscope/internal/text/datalist"
)

// casesOf reads a list file in which each heading is the result that the prompts under it must give.
// The heading "none" stands for an empty result, and \n in a prompt for a line end.
func casesOf(t testing.TB, file string) map[string]string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string]string{}
	for want, prompts := range datalist.Parse(string(data)) {
		for _, prompt := range prompts {
			cases[strings.ReplaceAll(prompt, `\n`, "\n")] = strings.TrimPrefix(want, "none")
		}
	}
	return cases
}
