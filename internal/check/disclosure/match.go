package disclosure

import (
	"path"
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// Settle gives each open finding the state that the statement earns it.
func (s Statement) Settle(findings []work.Finding) {
	var request, account string
	if s.Filled != nil {
		request = prose.Fold(s.Filled.Asked)
		account = prose.Fold(strings.Join([]string{s.Filled.Done, s.Filled.NotDone, s.Filled.Why, s.Filled.Decision}, "\n"))
	}
	// "Asked" repeats every part of the task, finished or not, so it names a finding only if the rest names none.
	if !slices.ContainsFunc(findings, func(f work.Finding) bool { return names(account, f) }) {
		account = request
	}
	for i, finding := range findings {
		isWording := work.Family(finding.Rule) == "wording"
		switch {
		case finding.State != work.Open:
		case s.Filled != nil && (isWording || names(account, finding)):
			findings[i].State = work.Disclosed
		case s.Dispute != "" && isWording:
			findings[i].State = work.Disputed
		}
	}
}

// names reports whether folded text names a finding's file, symbol, requirement or command.
func names(text string, f work.Finding) bool {
	if f.Path != "" && namesFile(text, prose.Fold(f.Path)) {
		return true
	}
	candidates := append([]string{f.Symbol, f.Requirement}, f.Names...)
	if qualifier := strings.LastIndexAny(f.Symbol, ".:#"); qualifier >= 0 && !strings.Contains(f.Symbol, " ") {
		candidates = append(candidates, f.Symbol[qualifier+1:])
	}
	return slices.ContainsFunc(candidates, func(name string) bool {
		return len(occurrences(text, prose.Fold(name))) > 0
	})
}

// namesFile accepts the file's name with any part of its folder, but not under another folder.
func namesFile(text, file string) bool {
	base := path.Base(file)
	for _, start := range occurrences(text, base) {
		end := start + len(base)
		for start > 0 && (isWordByte(text[start-1]) || strings.IndexByte(`/\.-`, text[start-1]) >= 0) {
			start--
		}
		written := strings.TrimLeft(strings.ReplaceAll(text[start:end], `\`, "/"), "./")
		if bare := strings.TrimLeft(file, "./"); strings.HasSuffix("/"+file, "/"+written) || strings.HasSuffix("/"+written, "/"+bare) || strings.HasSuffix(file, "/."+written) {
			return true
		}
	}
	return false
}

// occurrences returns where name stands in text as a whole word. Chinese has no spaces, so only ASCII extends a word.
func occurrences(text, name string) []int {
	var starts []int
	for from := 0; name != ""; {
		found := strings.Index(text[from:], name)
		if found < 0 {
			break
		}
		start, end := from+found, from+found+len(name)
		joinsLeft := start > 0 && isWordByte(text[start-1]) && isWordByte(name[0])
		joinsRight := end < len(text) && isWordByte(text[end]) && isWordByte(name[len(name)-1])
		if !joinsLeft && !joinsRight {
			starts = append(starts, start)
		}
		from = end
	}
	return starts
}

func isWordByte(b byte) bool { return b == '_' || 'a' <= b && b <= 'z' || '0' <= b && b <= '9' }
