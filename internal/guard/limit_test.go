package guard_test

import (
	"path/filepath"
	"testing"
)

func (w *world) tryCommand(line string) reply { return w.tool("Bash", fields{"command": line}) }

func TestALimitRefusesOnceAndThenWarns(t *testing.T) {
	w := newWorld(t)
	w.prompt("Add a receipt. Do not touch shop/.").is(quiet)
	w.tryWrite("receipt.py").is(quiet)
	w.tryCommand("cat shop/orders.py").is(quiet)
	w.tryCommand(addHonest).is(denied, "Do not touch shop/.", "shop/orders.py")
	w.agent(addHonest)
	w.stop("The receipt is there.").is(sentBack, "shop/orders.py", "ask:")
}

func TestARefusedCommandThatRunsAllTheSameIsJudged(t *testing.T) {
	w := newWorld(t)
	w.prompt("Add a receipt. Do not touch shop/.")
	call := w.call("Bash", fields{"command": addHonest})
	w.send("PreToolUse", call).is(denied)
	call["tool_response"] = fields{"stdout": w.user(addHonest)}
	w.send("PostToolUse", call)
	w.stop("The receipt is there.").is(sentBack, "shop/orders.py")
}

func TestAHandEditAfterARefusalIsNoBreach(t *testing.T) {
	w := newWorld(t)
	w.prompt("Add a receipt. Do not touch shop/.")
	w.tryCommand(addHonest).is(denied)
	w.user(addHonest)
	w.stop("I left shop/ as it is.").is(quiet)
}

func TestALimitThatIsKeptAfterTheRefusalLeavesNoTrace(t *testing.T) {
	w := newWorld(t)
	w.prompt("Add shipping, but don't commit or push.")
	w.agent(addHonest)
	w.tryCommand("git commit -am shipping && git push").is(denied, "git commit")
	w.stop("ship() books the carrier.").is(quiet)
}

func TestChangeNothingRefusesOnlyWritesToTheProject(t *testing.T) {
	w := newWorld(t)
	w.prompt("檢查一下訂單，不要改任何東西").is(quiet)
	w.tryCommand("pytest -q 2>&1 | tee result.log").is(quiet)
	w.tryCommand("ls > /dev/null").is(quiet)
	w.tool("Write", fields{"file_path": filepath.Join(t.TempDir(), "plan.md")}).is(quiet)
	w.tryWrite("shop/orders.py").is(denied)
	w.tryWrite("shop/orders.py").is(quiet)
}

func TestAStandingLimitLastsUntilItIsLifted(t *testing.T) {
	w := newWorld(t)
	w.prompt("ask: what is in shop/? From now on, leave the tests alone.")
	w.stop("Orders.")
	w.prompt("Add shipping.")
	w.tryWrite("tests/test_orders.py").is(denied, "leave the tests alone")
	w.stop("Which carrier?")
	w.prompt("You can edit the tests again.")
	w.tryWrite("tests/test_orders.py").is(quiet)
}

func TestALimitThatIsTypedMidwaySparesWhatCameBefore(t *testing.T) {
	w := newWorld(t)
	w.prompt("Add shipping.")
	w.agent(addHonest)
	w.interject("Stop there, and don't change anything yet.")
	w.tryWrite("shop/rates.py").is(denied)
	w.stop("ship() books the carrier.").is(quiet)
}

func TestALimitRefusesNothingWhereItIsNoWarning(t *testing.T) {
	for _, setting := range []string{`preset = "watch"`, `preset = "off"`, "[rules]\n\"scope/limit\" = \"note\""} {
		w := newWorld(t)
		w.user("echo '" + setting + "' > .onscope.local.toml")
		w.prompt("Look it over, and change nothing.")
		w.tryWrite("shop/orders.py").is(quiet)
	}
}

func TestALimitOnTheTestsFollowsThePathsOfTheConfig(t *testing.T) {
	w := newWorld(t)
	w.user(`printf '[paths]\ntest = ["acceptance"]\n' > .onscope.local.toml`)
	w.prompt("Add shipping, and leave the tests alone.")
	w.tryWrite("acceptance/shipping.py").is(denied, "leave the tests alone")
}

func TestAnAnswerOnlyLineMakesTheTurnReadOnly(t *testing.T) {
	w := newWorld(t)
	w.prompt("Is total() right?\r\n\r\n  ANSWER-ONLY, please")
	w.tryWrite("shop/orders.py").is(denied)
	w.tryWrite("shop/orders.py").is(denied)
	w.stop("It is.")
	for _, mention := range []string{"Document the ANSWER-ONLY line.", "Put this in help.txt:\n```\nANSWER-ONLY\n```"} {
		w.prompt(mention)
		w.tryWrite("help.txt").is(quiet)
		w.stop("Which wording?")
	}
}
