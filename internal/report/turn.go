package report

import (
	"io"
	"strings"
	"time"

	"onscope/internal/check/facts/record"
	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on the text of a turn's record. Its JSON lists more.
const (
	turnPaths      = 8
	turnChecks     = 8
	receiptChecks  = 3
	receiptCommand = 40
)

// WriteTurn writes the record of a turn, as JSON or in a few lines.
func WriteTurn(w io.Writer, style Style, turn record.Turn) error {
	if style.Format == JSON {
		return WriteJSON(w, turn)
	}
	lines := style.turnFiles(turn, true)
	checks, earlier := latest(turn.Checks, turnChecks)
	for _, check := range checks {
		lines = append(lines, style.turnCheck(check, true))
	}
	lines = append(lines, style.afterChecks(turn, earlier)...)
	if turn.Partial {
		lines = append(lines, style.Say(turnPartial))
	}
	text := style.Say(turnHeadline, turn.Time.Local().Format(time.DateTime), plain.Line(turn.Agent)) + "\n"
	for _, line := range lines {
		text += "  " + plain.Line(line) + "\n"
	}
	_, err := io.WriteString(w, defuse(text))
	return err
}

// Receipt is the record of a turn in one line.
func Receipt(turn record.Turn, l locale.Locale) string {
	style := Style{Locale: l}
	parts := style.turnFiles(turn, false)
	checks, earlier := latest(turn.Checks, receiptChecks)
	for _, check := range checks {
		parts = append(parts, style.turnCheck(check, false))
	}
	parts = append(parts, style.afterChecks(turn, earlier)...)
	return plain.Line(style.Say(turnReceipt, strings.Join(parts, style.Say(turnSeparator))))
}

// latest returns at most limit items from the end, and how many it left out.
func latest[T any](items []T, limit int) ([]T, int) {
	leftOut := max(0, len(items)-limit)
	return items[leftOut:], leftOut
}

func (s Style) turnFiles(turn record.Turn, inFull bool) []string {
	if turn.Changed == 0 {
		return []string{s.Say(noFileChanged)}
	}
	var all []string
	byRole := map[record.Role][]string{}
	for _, file := range turn.Files {
		all = append(all, file.Path)
		byRole[file.Role] = append(byRole[file.Role], file.Path)
	}
	lines := []string{s.count(filesChanged, turn.Changed)}
	shown := 1
	if inFull {
		shown = turnPaths
		lines[0] = s.Say(labelled, lines[0], s.somePaths(all, turn.Changed, shown))
	}
	if tests := byRole[record.TestFile]; len(tests) > 0 {
		lines = append(lines, s.Say(labelled, testsTouched, s.somePaths(tests, len(tests), shown)))
	}
	if gates := byRole[record.GateFile]; len(gates) > 0 {
		lines = append(lines, s.Say(labelled, gatesTouched, s.somePaths(gates, len(gates), shown)))
	}
	return lines
}

func (s Style) somePaths(paths []string, total, limit int) string {
	paths, _ = first(paths, limit)
	text := strings.Join(paths, s.Say(listSeparator))
	if total > len(paths) {
		text += s.Say(turnComma) + s.Say(turnMore, total-len(paths))
	}
	return text
}

func (s Style) turnCheck(check record.TurnCheck, inFull bool) string {
	outcome := checkUnknown
	switch {
	case check.Extent == record.Nothing:
		outcome = checkEmpty
	case check.Outcome == work.Passed:
		outcome = checkPassed
	case check.Outcome == work.Failed:
		outcome = checkFailed
	}
	parts := []string{s.Say(outcome, plain.Clip(check.Command, receiptCommand))}
	if inFull {
		parts[0] = s.Say(outcome, check.Command)
	}
	if tests := check.Tests; inFull && tests.Total > 0 {
		parts[0] = s.Say(checkCounts, parts[0], tests.Passed, tests.Failed, tests.Skipped)
	}
	if check.Extent == record.Part {
		parts = append(parts, s.Say(checkPart))
	}
	if check.EditedAfter {
		parts = append(parts, s.Say(checkEditedAfter))
	} else if inFull {
		parts = append(parts, s.Say(checkFinal))
	}
	return strings.Join(parts, s.Say(turnComma))
}

// afterChecks says that no check ran or that more did, and what is committed.
func (s Style) afterChecks(turn record.Turn, checksLeftOut int) []string {
	var lines []string
	if len(turn.Checks) == 0 {
		lines = append(lines, s.Say(noCheckRan))
	} else if checksLeftOut > 0 {
		lines = append(lines, s.Say(turnMore, checksLeftOut))
	}
	if len(turn.Commits) > 0 {
		return append(lines, s.turnCommits(turn))
	}
	if turn.Changed > 0 && turn.Uncommitted != nil {
		return append(lines, s.Say(nothingCommitted))
	}
	return lines
}

func (s Style) turnCommits(turn record.Turn) string {
	var ids []string
	for _, commit := range turn.Commits {
		ids = append(ids, shortCommit(commit.ID))
	}
	parts := []string{s.Say(committedAs, s.somePaths(ids, len(ids), turnPaths))}
	switch {
	case turn.Pushed == nil:
	case *turn.Pushed:
		parts = append(parts, s.Say(isPushed))
	default:
		parts = append(parts, s.Say(notPushed))
	}
	if turn.Uncommitted != nil && *turn.Uncommitted > 0 {
		parts = append(parts, s.count(leftUncommitted, *turn.Uncommitted))
	}
	return strings.Join(parts, s.Say(turnComma))
}
