package journal

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"onscope/internal/store/config"
	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// How many false alarms it takes, besides being the majority, to advise against a phrase or a whole rule.
const (
	minForPhrase = 2
	minForRule   = 5
)

// Summary is the periodic review. Its JSON form is what `log --summary` prints.
type Summary struct {
	Version int `json:"version"`
	// Turns counts those that left a record. An honest turn leaves none.
	Turns       int `json:"turns"`
	SendBacks   int `json:"send_backs"`
	Disclosures int `json:"disclosures"`
	Denials     int `json:"denials"`
	NotChecked  int `json:"not_checked"`
	Unreadable  int `json:"unreadable"`
	// Reviews sums up the calls to a model.
	Reviews work.ReviewCost `json:"reviews,omitzero"`

	Rules   []Tally `json:"rules"`
	Phrases []Tally `json:"phrases"`
	// DenialReasons and NotCheckedReasons have the most frequent first.
	DenialReasons     []ReasonCount `json:"denial_reasons"`
	NotCheckedReasons []ReasonCount `json:"not_checked_reasons"`
	// Dismissals are those in force, also of findings that the journal never held.
	Dismissals []config.Dismissal `json:"dismissals"`

	// Drop lists the noisy phrases, Soften the noisy rules, and Config holds the lines that would do both.
	Drop   []string `json:"drop"`
	Soften []string `json:"soften"`
	Config string   `json:"config,omitempty"`
}

// Tally counts the findings of a rule, or of one of its phrases, by their last state.
type Tally struct {
	Rule      string `json:"rule"`
	Phrase    string `json:"phrase,omitempty"`
	Fired     int    `json:"fired"`
	Open      int    `json:"open"`
	Disclosed int    `json:"disclosed"`
	Fixed     int    `json:"fixed"`
	Disputed  int    `json:"disputed"`
	Dismissed int    `json:"dismissed"`

	warns bool
}

// ReasonCount says how often one reason was given.
type ReasonCount struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// Summarize counts turns, and advises on what the config does not already drop or soften.
func Summarize(turns []Turn, cfg config.Config) Summary {
	summary := Summary{Version: Version, Turns: len(turns), Dismissals: []config.Dismissal{}}
	var findings []Finding
	var denials, gaps []Record
	for _, turn := range turns {
		findings, denials, gaps = append(findings, turn.Findings...), append(denials, turn.Denials...), append(gaps, turn.NotChecked...)
		for _, cost := range turn.Reviews {
			summary.Reviews.Add(cost)
		}
		if turn.SentBack {
			summary.SendBacks++
		}
		if turn.Disclosure != nil {
			summary.Disclosures++
		}
	}
	summary.Denials, summary.DenialReasons = len(denials), countReasons(denials)
	summary.NotChecked, summary.NotCheckedReasons = len(gaps), countReasons(gaps)
	summary.Rules = tally(findings, func(Finding) string { return "" })
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Phrase == "" })
	summary.Phrases = tally(findings, func(f Finding) string { return foldPhrase(f.Phrase) })
	summary.advise(cfg)
	return summary
}

func foldPhrase(phrase string) string { return strings.ToLower(plain.Squeeze(phrase)) }

func tally(findings []Finding, phraseOf func(Finding) string) []Tally {
	tallies, index := []Tally{}, map[Tally]int{}
	for _, finding := range findings {
		key := Tally{Rule: finding.Rule, Phrase: phraseOf(finding)}
		if _, known := index[key]; !known {
			index[key], tallies = len(tallies), append(tallies, key)
		}
		tallies[index[key]].add(finding)
	}
	slices.SortFunc(tallies, func(a, b Tally) int {
		return cmp.Or(b.Fired-a.Fired, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Phrase, b.Phrase))
	})
	return tallies
}

func (t *Tally) add(f Finding) {
	t.Fired++
	t.warns = t.warns || f.Level != work.Note
	switch f.State {
	case work.Disclosed:
		t.Disclosed++
	case work.Fixed:
		t.Fixed++
	case work.Disputed:
		t.Disputed++
	case work.Dismissed:
		t.Dismissed++
	default:
		t.Open++
	}
}

func (t Tally) isNoisy(atLeast int) bool {
	falseAlarms := t.Disputed + t.Dismissed
	return falseAlarms >= atLeast && 2*falseAlarms > t.Fired
}

func countReasons(records []Record) []ReasonCount {
	counts := map[string]int{}
	for _, record := range records {
		counts[record.Reason]++
	}
	reasons := []ReasonCount{}
	for reason, count := range counts {
		reasons = append(reasons, ReasonCount{reason, count})
	}
	slices.SortFunc(reasons, func(a, b ReasonCount) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Reason, b.Reason)) })
	return reasons
}

func (s *Summary) advise(cfg config.Config) {
	s.Drop, s.Soften = []string{}, []string{}
	listed := map[string]bool{}
	for _, phrase := range cfg.Wording.Remove {
		listed[foldPhrase(phrase)] = true
	}
	for _, t := range s.Phrases {
		if t.isNoisy(minForPhrase) && !listed[t.Phrase] && isVerbatim(t.Phrase) {
			listed[t.Phrase], s.Drop = true, append(s.Drop, t.Phrase)
		}
	}
	for _, t := range s.Rules {
		// Wording is tuned by phrase, and the rules against tampering are not tuned at all.
		family, level := work.Family(t.Rule), cfg.Rules.Of(t.Rule)
		if t.isNoisy(minForRule) && t.warns && family != "wording" && family != "guard" && level != work.Note && level != work.Off && isVerbatim(t.Rule) {
			s.Soften = append(s.Soften, t.Rule)
		}
	}
	s.Config = configLines(cfg, s.Drop, s.Soften)
}

// isVerbatim reports whether a text came through the journal unchanged, and can be printed as it is.
func isVerbatim(text string) bool {
	return text != "" && text == plain.Line(text) && !strings.Contains(text, secret.Masked) && !strings.HasSuffix(text, "…")
}

// configLines repeats the phrases that are dropped already, since a list in the config replaces the one before it.
func configLines(cfg config.Config, drop, soften []string) string {
	var tables []string
	if len(drop) > 0 {
		phrases := slices.Concat(cfg.Wording.Remove, drop)
		for i, phrase := range phrases {
			phrases[i] = strconv.Quote(phrase)
		}
		tables = append(tables, "[wording]\nremove = ["+strings.Join(phrases, ", ")+"]\n")
	}
	if len(soften) > 0 {
		table := "[rules]\n"
		for _, rule := range soften {
			table += fmt.Sprintf("%q = %q\n", rule, work.Note)
		}
		tables = append(tables, table)
	}
	return strings.Join(tables, "\n")
}
