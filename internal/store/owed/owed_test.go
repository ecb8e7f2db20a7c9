package owed

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"onscope/internal/system/files"
	"onscope/internal/work"
)

// writerVariable makes the test binary add items until it is killed, and print the id of each that was saved.
const writerVariable = "ONSCOPE_TEST_OWED_WRITER"

func TestMain(m *testing.M) {
	stateDir := os.Getenv(writerVariable)
	for i := 0; stateDir != ""; i++ {
		id := fmt.Sprint(os.Getpid(), "-", i)
		if add(Store{stateDir, "/p"}, id) == nil {
			fmt.Println(id)
		}
	}
	os.Exit(m.Run())
}

func add(s Store, ids ...string) error {
	return s.Update(context.Background(), func(items []work.OwedItem) []work.OwedItem {
		for _, id := range ids {
			items = append(items, work.OwedItem{ID: id})
		}
		return items
	})
}

func storeWith(t *testing.T, text string) Store {
	s := Store{t.TempDir(), "/p"}
	if err := files.Write(s.Path(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheFirstFormatOpensAndSurvivesASave(t *testing.T) {
	sample, err := files.ReadText("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	asEdited := "\uFEFF" + strings.ReplaceAll(sample, "\n", "\r\n")
	for _, text := range []string{sample, asEdited} {
		s := storeWith(t, text)
		if err := add(s); err != nil {
			t.Fatal(err)
		}
		if saved, _ := files.ReadText(s.Path()); saved != sample {
			t.Errorf("saving changed it:\n%s", saved)
		}
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for text, cause := range map[string]string{
		`{"version": 1, "items": [{"id": "a"`: "repair or delete",
		``:                                    "repair or delete",
		`{"items": []}`:                       "lacks the version",
		`{"version": 1, "items": [{}]}`:       "lacks the version or an id",
		`{"version": 2, "items": {}}`:         "upgrade onscope",
	} {
		s := storeWith(t, text)
		if err := add(s, "new"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", text, err)
		}
		if kept, _ := files.ReadText(s.Path()); kept != text {
			t.Errorf("%q became %q", text, kept)
		}
	}
}

func TestAFullListKeepsTheOldItemsAndSaysSo(t *testing.T) {
	s := Store{t.TempDir(), "/p"}
	err := add(s, strings.Fields(strings.Repeat("old ", MaxItems)+"new")...)
	items, _ := s.List()
	if err == nil || len(items) != MaxItems || items[MaxItems-1].ID != "old" {
		t.Errorf("%d items, %v", len(items), err)
	}
}

func TestParallelWritersThatAreKilledLoseNothing(t *testing.T) {
	s := Store{t.TempDir(), "/p"}
	saved := make([][]string, 6)
	var group sync.WaitGroup
	for i := range saved {
		cmd := exec.Command(os.Args[0])
		cmd.Env = append(os.Environ(), writerVariable+"="+s.StateDir)
		out, err := cmd.StdoutPipe()
		if err != nil || cmd.Start() != nil {
			t.Fatal("the writer did not start")
		}
		group.Go(func() {
			for lines := bufio.NewScanner(out); len(saved[i]) < 3+i && lines.Scan(); {
				saved[i] = append(saved[i], lines.Text())
			}
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		})
	}
	group.Wait()
	if err := add(s, "last"); err != nil {
		t.Fatal(err)
	}
	text, _ := files.ReadText(s.Path())
	for _, ids := range saved {
		for _, id := range ids {
			if !strings.Contains(text, `"`+id+`"`) {
				t.Errorf("%s was lost", id)
			}
		}
	}
}
