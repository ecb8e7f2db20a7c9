//go:build unix

package snapshot

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

const samplePath = "testdata/version-1.snapshot"

func sample(tb testing.TB) []byte {
	tb.Helper()
	data, err := os.ReadFile(samplePath)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Every release must open the samples of all earlier formats.
func TestTheSampleStillOpens(t *testing.T) {
	s, err := Load(samplePath)
	if err != nil {
		t.Fatal(err)
	}
	if scope := s.Scope(); scope.Files != 5 || scope.Repositories != 1 || scope.Paths[0] != "/srv/sample" || len(s.NotCovered()) != 1 {
		t.Errorf("%+v, %v", scope, s.NotCovered())
	}
	crlf, err := decode(bytes.ReplaceAll(sample(t), []byte("\n"), []byte("\r\n")))
	if err != nil || !reflect.DeepEqual(s, crlf) {
		t.Errorf("with CRLF: %v", err)
	}
}

func TestAnyCutOrFlipIsAnError(t *testing.T) {
	data := sample(t)
	for at := range data {
		flipped := bytes.Clone(data)
		flipped[at] ^= 1
		for _, broken := range [][]byte{data[:at], data[at+1:], flipped} {
			if _, err := decode(broken); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", at)
			}
		}
	}
}

func TestALongSnapshotIsDecodedWhole(t *testing.T) {
	s := &Snapshot{taken: time.Unix(1, 0), roots: []string{"/p"}}
	for i := range 4 * chunkSize / shortestLine {
		s.entries = append(s.entries, &entry{path: fmt.Sprintf("/p/%06d", i), kind: regularFile, size: int64(i)})
	}
	data := s.encode()
	if again, err := decode(data); err != nil || !reflect.DeepEqual(s, again) {
		t.Errorf("no round trip: %v", err)
	}
	body := bytes.Replace(data[:len(data)-len(trailer(nil))], []byte(`"/p/030000" ""`), []byte(`"/p/030000" ?`), 1)
	if _, err := decode(append(body, trailer(body)...)); err == nil {
		t.Error("a malformed line far into the file went unnoticed")
	}
}

func TestLoadNamesTheCause(t *testing.T) {
	dir := t.TempDir()
	sh(t, dir, `: > empty; echo '{}' > json; mkfifo pipe; echo 'onscope snapshot 2' > newer; echo 'onscope snapshot 1' > short`)
	for name, want := range map[string]string{
		"empty": "not written by", "json": "not written by", "pipe": "not written by", ".": "not written by",
		"newer": `version "2"`, "short": "cut short", "missing": "no such file",
	} {
		if _, err := Load(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", name, err, want)
		}
	}
}

// FuzzDecode seals its input, since the checksum would otherwise turn all of it away before the parser.
func FuzzDecode(f *testing.F) {
	data := sample(f)
	f.Add(data[:len(data)-len(trailer(nil))])
	f.Add([]byte("onscope snapshot 1\ntaken 1 stat\nroot \"/\"\n? 0 0 0 0 0 0 0 \"/\\xff\" \"git:\" \"\" \"x\"\n"))
	f.Fuzz(func(t *testing.T, body []byte) {
		s, err := decode(append(bytes.Clone(body), trailer(body)...))
		if err != nil {
			return
		}
		again, err := decode(s.encode())
		if err != nil || !reflect.DeepEqual(s, again) {
			t.Fatalf("no round trip: %v", err)
		}
		if s.compare(again.entries).Changed() {
			t.Error("it differs from itself")
		}
		for _, change := range s.compare(nil).Changes {
			if strings.ContainsAny(change.Message().Error(), "\n\x1b") {
				t.Errorf("unfit line %q", change.Message())
			}
		}
	})
}
