package gemini

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFinalMessage(t *testing.T) {
	const earlier = `{"id":"1","type":"gemini","content":"An earlier reply."}` + "\n"
	for end, want := range map[string]string{
		`{"id":"2","type":"gemini","content":"Done."}` + "\n" + `{"$set":{"lastUpdated":"now"}}` + "\n":     "Done.",
		`{"id":"2","type":"gemini","content":[{"text":"Hm.","thought":true},{"text":"Do"},{"text":"ne."}]}`: "Done.",
		`{"id":"2","type":"user","content":"Go on."}`:                                                       "",
		`{"id":"2","type":"gemini","content":"Narration.","toolCalls":[{}]}`:                                "",
		`{"id":"2","type":"gemini","content":"Cut o`:                                                        "",
	} {
		path := filepath.Join(t.TempDir(), "session.jsonl")
		if err := os.WriteFile(path, []byte(earlier+end), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, found := finalMessage(path); got != want || found != (want != "") {
			t.Errorf("%s: got %q, %v", end, got, found)
		}
	}
}
