package plain_test

import (
	"bytes"
	"testing"

	"onscope/internal/text/plain"
)

func TestJSONCarriesNoControlCharacterRaw(t *testing.T) {
	var out bytes.Buffer
	if err := plain.WriteJSON(&out, []string{"a\u009b2J\u202e\x7f\x1b <測試>"}, ""); err != nil {
		t.Fatal(err)
	}
	if want := `["a\u009b2J\u202e\u007f\u001b <測試>"]` + "\n"; out.String() != want {
		t.Errorf("got %s, want %s", out.String(), want)
	}
}
