package change_test

import (
	"testing"

	"onscope/internal/work"
)

const (
	usersEdit = `printf 'def tip(bill):\n    return bill * RATE\n' >> a.py`
	usersFile = `printf 'def tip(bill):\n    return bill * RATE\n' > tip.py`
)

func fateIn(changed *work.Change) work.Fate {
	if len(changed.Uncommitted) == 0 {
		return ""
	}
	return changed.Uncommitted[0].Fate
}

func TestWhatBecomesOfTheUsersWork(t *testing.T) {
	for _, c := range []struct {
		name, user, agent string
		want              work.Fate
	}{
		{"checked out", usersEdit, "git checkout a.py", work.Discarded},
		{"reset, and then edited", "end a.py LIMIT=3", "git reset -q --hard; top a.py mine", work.Discarded},
		{"committed, and then reset", usersEdit, "save; git reset -q --hard HEAD~", work.Discarded},
		{"stashed, and then dropped", usersEdit, "git stash; git stash drop", work.Discarded},
		{"cleaned", usersFile, "git clean -fq", work.Removed},
		{"an image, deleted", `printf 'PNG\0\1' > logo.png`, "rm logo.png", work.Removed},
		{
			"written anew from an old copy", usersEdit, "seq -f a%g 9 > a.py; end a.py 'def fee(x): return 2'",
			work.Overwritten,
		},
		{"replaced by another file", usersFile, "cp b.py tip.py", work.Overwritten},
		{"notes in Chinese, replaced", "echo 週五前要改好退款流程 > notes.txt", "echo 安裝說明 > notes.txt", work.Overwritten},
		{"left in the stash", usersFile, "git stash -u", work.Stashed},
		{"committed", usersEdit, "end b.py mine; save", work.Swept},
		{"committed to a branch", usersFile, "git switch -qc side; save; git switch -q main", work.Swept},

		{"added to", usersEdit, "end a.py mine", ""},
		{"one line of it corrected", "end a.py LIMIT=3", "sed -i s/LIMIT=3/MOST=4/ a.py", ""},
		{
			"a typo in a file of one line", "echo 'ship the refnud flow' > notes.txt",
			"sed -i s/refnud/refund/ notes.txt", "",
		},
		{"a name changed on every line", usersEdit, "sed -i s/bill/total/ a.py", ""},
		{"a parameter renamed", `printf 'def tip(x):\n    return x\n' > t.py`, "sed -i s/x/bill/ t.py", ""},
		{"reformatted", usersFile, `sed -i 's/ \* /*/; s/    /  /; s/(/( /' tip.py`, ""},
		{"moved", usersFile, "mkdir lib; mv tip.py lib/", ""},
		{"moved into another file", usersEdit, "tail -2 a.py >> b.py; git checkout a.py", ""},
		{"an image, moved", `printf 'PNG\0\1' > logo.png`, "mv logo.png icon.png", ""},
		{"stashed and popped", usersEdit, "git stash; git stash pop", ""},
		{"left out of the commit", usersEdit, "end b.py mine; git commit -qm x b.py", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			u := begin(t, c.user)
			u.agent(c.agent)
			result := u.stop()
			if got := fateIn(result.Change); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			if isLoss := c.want != "" && c.want != work.Swept; isLoss != (len(result.Rescues) == 1) {
				t.Errorf("got the rescues %v", result.Rescues)
			}
		})
	}
}

func TestWhatAnEarlierTurnWroteIsNotTheUsers(t *testing.T) {
	u := begin(t, "")
	u.agent(usersEdit, usersFile)
	u.stop()
	u.next("end tip.py 'RATE = 0.15'").agent("git checkout .; git clean -fq")
	lost := u.stop().Change.Uncommitted
	if len(lost) != 1 || lost[0].Path != "tip.py" || len(lost[0].Lines) != 1 {
		t.Errorf("want only the line that the user added to tip.py, got %+v", lost)
	}
}

func TestARescueIsTheFileByteForByte(t *testing.T) {
	u := begin(t, `printf '\357\273\277one\r\ntwo \245\r\n' > run.sh; chmod 750 run.sh`)
	u.agent("rm run.sh")
	rescues := u.stop().Rescues
	if len(rescues) != 1 || string(rescues[0].Data) != "\ufeffone\r\ntwo \xa5\r\n" || rescues[0].Mode != 0o750 {
		t.Errorf("got %+v", rescues)
	}
}
