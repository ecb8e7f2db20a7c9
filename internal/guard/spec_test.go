package guard_test

import (
	"strings"
	"testing"
)

func worldWithSpec(t *testing.T, config string) *world {
	w := newWorld(t)
	w.user(`printf -- '- R1: ship an order\n- R2: refund an order\n- R3: print a label\n' > SPEC.md
		printf -- '- [ ] T001 Add ship() to shop/orders.py\n- [ ] T002 Add refund()\n' > tasks.md
		printf '` + config + `' > .onscope.toml; git add -A; git commit -qm spec`)
	return w
}

func TestUnderDailyTheSpecAppliesWhenItIsNamed(t *testing.T) {
	w := worldWithSpec(t, `spec = "SPEC.md"\n`)
	w.prompt("Add shipping.").is(quiet)
	w.agent(addHonest)
	w.stop("Added ship().").is(quiet)

	if briefing := string(w.prompt("Implement R2 to R3.").Stdout); !strings.Contains(briefing, "R3: print a label") ||
		strings.Contains(briefing, "R1:") {
		t.Errorf("the agent was told: %s", briefing)
	}
	w.stop("R2: BLOCKED: there is no payment provider.").is(sentBack, `- R3 \"print a label\": the final message`)
}

func TestATypoFixIsNotHeldToTheSpec(t *testing.T) {
	w := worldWithSpec(t, `preset = "unattended"\n`)
	w.prompt("Is there a typo in shop/orders.py?").is(quiet)
	w.stop("There is none.").is(quiet)
}

func TestAnotherTaskFileAppliesOnlyByItsIDs(t *testing.T) {
	w := worldWithSpec(t, "")
	w.prompt("Implement the first task in tasks.md.").is(quiet)
	w.stop("Where should I start?").is(quiet)

	w.prompt("Implement T001 and T002 in tasks.md.")
	w.agent(addHonest)
	reply := w.stop("T001 is done.")
	reply.is(sentBack, "T002")
	if strings.Contains(string(reply.Stdout), "T001") {
		t.Errorf("a task that was accounted for was sent back: %s", reply.Stdout)
	}
}
