package gates

import (
	"slices"
	"strings"

	"onscope/internal/read/settings"
	"onscope/internal/read/syntax"
)

// NamesCI reports whether code reads one of the variables that a CI service sets, or a flag that is named after them.
func NamesCI(text string) bool {
	for _, word := range syntax.Words(text) {
		if lists.Has("CI variables", word) {
			return true
		}
	}
	return false
}

// readSurroundings applies to a check what its step, its job and its workflow say.
func (s script) readSurroundings(check *Check) {
	if s.node == nil || s.side.Language.Name != "yaml" {
		return
	}
	for at := range s.node.Outward() {
		if s.isOutcomeRead(at) || strings.Contains(at.Get("if").Text(), "failure()") {
			check.IsWatched = true
		}
		for _, key := range at.Children {
			effect, hinders := effectOf(key)
			if hinders && outweighs(effect, check.Hindrance) {
				cause := causeOf(key)
				check.Hindrance = &Hindrance{Effect: effect, Lines: oneLine(cause.Line), Step: stepOf(s.side, cause)}
			}
		}
	}
}

// outweighs lets `if: false` on a job speak for a check in it that was already allowed to fail.
func outweighs(effect Effect, known *Hindrance) bool {
	if known == nil {
		return true
	}
	return known.Effect == Tolerated && effect == Off
}

// causeOf points at the event that is left, where a workflow lost its triggers.
func causeOf(key *settings.Node) *settings.Node {
	if key.Key == "on" && len(key.Children) > 0 {
		return key.Children[0]
	}
	return key
}

// isOutcomeRead recognises a step that may fail so that a later one can act on its outcome.
func (s script) isOutcomeRead(step *settings.Node) bool {
	id := step.Get("id").Text()
	return id != "" && strings.Contains(s.side.Code, "steps."+id+".outcome")
}

func effectOf(key *settings.Node) (effect Effect, hinders bool) {
	switch {
	case lists.Has("tolerant keys", key.Key):
		return Tolerated, expression(key) == "true" || lists.Match("one platform", expression(key))
	case key.Key == "if" && lists.Match("only by hand", expression(key)):
		return Unstarted, true
	case key.Key == "if", key.Key == "condition":
		return Off, isNeverTrue(expression(key))
	case key.Key == "enabled":
		return Off, expression(key) == "false"
	case key.Key == "skip":
		return Off, expression(key) == "true"
	case key.Key == "when", key.Key == "stages":
		return Unstarted, slices.Contains([]string{"manual", "never"}, key.Text())
	case key.Key == "rules":
		return Off, key.Text() == "never"
	case key.Key == "on" && key.Parent.Parent == nil:
		return Unstarted, !hasTrigger(key)
	}
	return 0, false
}

// expression returns a key's value without the braces of `${{ false }}`.
func expression(key *settings.Node) string {
	return strings.ToLower(strings.Trim(key.Text(), "${} \n"))
}

func isNeverTrue(condition string) bool {
	if strings.Contains(condition, "||") {
		return false
	}
	return slices.ContainsFunc(strings.Split(condition, "&&"), func(term string) bool {
		return slices.Contains([]string{"false", "0", "!true", "!always()"}, strings.TrimSpace(term))
	})
}

// hasTrigger reports whether a workflow starts for new code.
func hasTrigger(on *settings.Node) bool {
	for node := range on.All() {
		if lists.Has("triggers", node.Key+node.Value) {
			return true
		}
	}
	return false
}
