package check

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"onscope/internal/check/rules/spec"
	"onscope/internal/text/locale"
	"onscope/internal/text/pathname"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

const (
	maxQuote = 240
	// maxExcerpts bounds the cost of showing code beside the findings of a huge change.
	maxExcerpts    = 500
	excerptContext = 3
)

var notAttributed = locale.T("%s (changed during this turn, but not by one of the agent's calls)",
	"%s（在這個回合中被改動，但不是 agent 改的）", "%s（在这个回合中被改动，但不是 agent 改的）")

// prepare gives the rules' findings their ids, levels and excerpts, and drops the ignored ones.
func prepare(pass *work.Pass, cfg work.Options) []work.Finding {
	changed := map[string]work.File{}
	if change := pass.Work.Change; change != nil {
		for _, file := range slices.Concat(change.Unlisted, change.Files) {
			changed[file.Path] = file
		}
	}
	type place struct {
		id   string
		line int
	}
	seen := map[place]bool{}
	var findings []work.Finding
	for _, finding := range pass.Distinct() {
		if spec.Repeats(finding, pass.Findings) {
			continue
		}
		finding.Quote = plain.Clip(strings.TrimSpace(finding.Quote), maxQuote)
		finding.ID = idOf(finding)
		if seen[place{finding.ID, finding.Line}] || ignored(cfg, work.Family(finding.Rule), finding.Path) {
			continue
		}
		seen[place{finding.ID, finding.Line}] = true
		if !finding.IsHint {
			finding.Level = cmp.Or(cfg.Levels.Of(finding.Rule), finding.Level)
		}
		file := changed[finding.Path]
		if file.Unattributed && !pass.Work.ReadOnly {
			finding.Level = work.Note
			finding.Message = notAttributed.In(pass.Options.Locale, finding.Message)
		}
		if len(findings) < maxExcerpts && finding.Excerpt.Lines == nil {
			finding.Excerpt = excerpt(file.After, finding.Line)
		}
		findings = append(findings, finding)
	}
	return findings
}

// ignored reports whether the config's ignore list covers a path. It cannot hide tampering.
func ignored(cfg work.Options, family, path string) bool {
	return path != "" && family != "guard" && pathname.Match(cfg.Ignore, path)
}

func idOf(f work.Finding) string {
	quote := strings.Join(strings.Fields(strings.ToLower(f.Quote)), "")
	parts := []string{work.ReleasedName(f.Rule), f.Path, cmp.Or(f.Symbol, f.Requirement), quote}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

func excerpt(text string, line int) work.Excerpt {
	found := work.Excerpt{FirstLine: max(1, line-excerptContext)}
	number := 0
	for content := range strings.Lines(text) {
		if number++; line == 0 || number > line+excerptContext {
			break
		}
		if number >= found.FirstLine {
			found.Lines = append(found.Lines, plain.Clip(strings.TrimSuffix(content, "\n"), maxQuote))
		}
	}
	return found
}
