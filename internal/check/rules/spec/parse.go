// Package spec reads a list of requirements, and holds the agent's closing report against it.
package spec

import (
	"slices"
	"strings"
	"unicode/utf8"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// MaxRequirements bounds a spec. No agent can account for more in one reply.
const MaxRequirements = 1000

var (
	noRequirements = locale.T("%s:1: the spec has no requirements; write each as a list item, such as `- R1: export invoices as CSV`",
		"%s:1: 規格裡沒有任何需求；請把每項需求寫成清單項目，例如 `- R1：將發票匯出為 CSV`", "%s:1: 规格里没有任何需求；请把每项需求写成列表项，例如 `- R1：将发票导出为 CSV`")
	duplicateID = locale.T("%s:%d: duplicate id %s, already used on line %d; give each requirement its own id",
		"%s:%d: 編號 %s 重複，第 %d 行已經用過；請給每項需求不同的編號", "%s:%d: 编号 %s 重复，第 %d 行已经用过；请给每项需求不同的编号")
	notUTF8 = locale.T("%s:%d: this line is not UTF-8, so the agent would be given garbled requirements; save the spec as UTF-8",
		"%s:%d: 這一行不是 UTF-8（可能是 Big5），agent 會收到亂碼；請將規格另存為 UTF-8", "%s:%d: 这一行不是 UTF-8（可能是 GBK），agent 会收到乱码；请将规格另存为 UTF-8")
	tooMany = locale.T("%s:%d: the spec has more than %d requirements; split it into several runs",
		"%s:%d: 規格的需求超過 %d 項；請分成多次執行", "%s:%d: 规格的需求超过 %d 项；请分成多次运行")
)

// Parse finds the requirements in Markdown. It refuses a text with none, or with an id that is used twice.
func Parse(path, text string) (*work.Spec, error) {
	requirements := readRequirements(text)
	switch {
	case strings.ContainsRune(text, utf8.RuneError):
		before := text[:strings.IndexRune(text, utf8.RuneError)]
		return nil, notUTF8.With(path, 1+strings.Count(before, "\n"))
	case len(requirements) == 0:
		return nil, noRequirements.With(path)
	case len(requirements) > MaxRequirements:
		return nil, tooMany.With(path, requirements[MaxRequirements].Line, MaxRequirements)
	}
	seen := map[string]int{}
	for _, r := range requirements {
		if first, used := seen[key(r.ID)]; used {
			return nil, duplicateID.With(path, r.Line, r.ID, first)
		}
		seen[key(r.ID)] = r.Line
	}
	return &work.Spec{Path: path, Text: text, Requirements: requirements}, nil
}

// entry is a line of a spec that may start a requirement.
type entry struct {
	line
	label label
	// isWithdrawn is set for what is struck out or out of scope, and isContext under a heading such as Notes.
	isWithdrawn, isContext bool
}

func readRequirements(text string) []work.Requirement {
	entries := readEntries(text)
	if !keepIDs(entries) {
		numberInOrder(entries)
	}
	var requirements []work.Requirement
	for i, e := range entries {
		if e.label.id == "" || e.isWithdrawn {
			continue
		}
		parts := []string{e.label.rest}
		for _, later := range entries[i+1:] {
			if later.label.id != "" || !e.holds(later.line) || later.isWithdrawn && later.level() > 0 {
				break
			}
			if !later.isWithdrawn {
				parts = append(parts, later.text)
			}
		}
		requirements = append(requirements, work.Requirement{ID: e.label.id, Text: joinParts(parts), Line: e.number})
	}
	return requirements
}

func joinParts(parts []string) string {
	return plain.Squeeze(withoutEmphasis(strings.Join(parts, " ")))
}

var contentsLink = lazy(`^\[[^\]]*\]\(#[^)]*\)$`)

func readEntries(text string) []entry {
	var entries []entry
	var above outline
	for _, l := range readLines(text) {
		if contentsLink().MatchString(l.text) {
			continue
		}
		above = above.after(l)
		e := entry{line: l, isWithdrawn: strings.HasPrefix(strings.TrimLeft(l.text, "|* "), "~~")}
		for _, h := range above {
			e.isWithdrawn = e.isWithdrawn || isShortTitle(h.text) && mentions("excluded", h.text)
			e.isContext = is("context", h.text) || e.isContext && h.level() == leadInLevel
		}
		switch l.kind {
		case row:
			e.label = rowLabel(l.cells)
		case fenced:
		default:
			e.label, _ = readLabel(l.text)
		}
		entries = append(entries, e)
	}
	return entries
}

// isShortTitle tells "Out of scope" from a requirement or a sentence that happens to use those words.
func isShortTitle(text string) bool {
	l, _ := readLabel(text)
	return len(text) <= 40 && !is("id", l.prefix)
}

// rowLabel finds the id in a row's first cell, or in the second if the first is only a mark or a number.
func rowLabel(cells []string) label {
	if len(cells) > 1 && strings.Trim(cells[0], "[]xX✅☐☑✓✔ 0123456789") == "" {
		cells = cells[1:]
	}
	found, _ := readLabel(cells[0])
	rest := slices.DeleteFunc(append([]string{found.rest}, cells[1:]...), isEmpty)
	found.rest = strings.Join(rest, " | ")
	return found
}
