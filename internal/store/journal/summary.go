package journal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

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

	// Weeks are the trend, the oldest first.
	Weeks []Week `json:"weeks"`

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
	// Notes are those of Open that needed no disclosure.
	Notes int `json:"notes"`

	warns bool
}

// ReasonCount says how often one reason was given.
type ReasonCount struct {
	Reason string `json:"reason"`
	Count  int    `json:"count"`
}

// maxReasons bounds the different reasons that are counted. Those beyond it count as one, otherReasons.
const (
	maxReasons   = 10_000
	otherReasons = "…"
)

// Counter sums up turns one at a time. Its zero value has counted none.
type Counter struct {
	summary        Summary
	rules, phrases map[tallyKey]Tally
	denials, gaps  map[string]int
	weeks          map[time.Time]Week
}

type tallyKey struct{ rule, phrase string }

// Add counts one turn.
func (c *Counter) Add(turn Turn) {
	if c.weeks == nil {
		c.rules = map[tallyKey]Tally{}
		c.phrases = map[tallyKey]Tally{}
		c.denials = map[string]int{}
		c.gaps = map[string]int{}
		c.weeks = map[time.Time]Week{}
	}
	c.summary.Turns++
	c.summary.Denials += len(turn.Denials)
	c.summary.NotChecked += len(turn.NotChecked)
	if turn.SentBack {
		c.summary.SendBacks++
	}
	if turn.Disclosure != nil {
		c.summary.Disclosures++
	}
	for _, cost := range turn.Reviews {
		c.summary.Reviews.Add(cost)
	}
	for _, finding := range turn.Findings {
		addTo(c.rules, tallyKey{rule: finding.Rule}, finding)
		if finding.Phrase != "" {
			addTo(c.phrases, tallyKey{finding.Rule, foldPhrase(finding.Phrase)}, finding)
		}
	}
	addReasons(c.denials, turn.Denials)
	addReasons(c.gaps, turn.NotChecked)
	monday := mondayOf(turn.Time)
	week := c.weeks[monday]
	week.add(turn)
	c.weeks[monday] = week
}

// Summary returns the counts, and advises on what the config does not already drop or soften.
func (c *Counter) Summary(cfg config.Config) Summary {
	summary := c.summary
	summary.Version = Version
	summary.Dismissals = []config.Dismissal{}
	summary.Weeks = trend(c.weeks)
	summary.Rules = mostFiredFirst(c.rules)
	summary.Phrases = mostFiredFirst(c.phrases)
	summary.DenialReasons = mostFrequentFirst(c.denials)
	summary.NotCheckedReasons = mostFrequentFirst(c.gaps)
	summary.advise(cfg)
	return summary
}

func foldPhrase(phrase string) string { return strings.ToLower(plain.Squeeze(phrase)) }

func addTo(tallies map[tallyKey]Tally, key tallyKey, finding Finding) {
	tally := tallies[key]
	tally.Rule = key.rule
	tally.Phrase = key.phrase
	tally.add(finding)
	tallies[key] = tally
}

func mostFiredFirst(tallies map[tallyKey]Tally) []Tally {
	sorted := slices.AppendSeq([]Tally{}, maps.Values(tallies))
	slices.SortFunc(sorted, func(a, b Tally) int {
		return cmp.Or(b.Fired-a.Fired, cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Phrase, b.Phrase))
	})
	return sorted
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
		if f.Level == work.Note {
			t.Notes++
		}
	}
}

func (t Tally) isNoisy(atLeast int) bool {
	falseAlarms := t.Disputed + t.Dismissed
	return falseAlarms >= atLeast && 2*falseAlarms > t.Fired
}

func addReasons(counts map[string]int, calls []Call) {
	for _, call := range calls {
		if counts[call.Reason] == 0 && len(counts) >= maxReasons {
			call.Reason = otherReasons
		}
		counts[call.Reason]++
	}
}

func mostFrequentFirst(counts map[string]int) []ReasonCount {
	reasons := []ReasonCount{}
	for reason, count := range counts {
		reasons = append(reasons, ReasonCount{reason, count})
	}
	slices.SortFunc(reasons, func(a, b ReasonCount) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Reason, b.Reason))
	})
	return reasons
}

func (s *Summary) advise(cfg config.Config) {
	s.Drop = []string{}
	s.Soften = []string{}
	listed := map[string]bool{}
	for _, phrase := range cfg.Wording.Remove {
		listed[foldPhrase(phrase)] = true
	}
	for _, t := range s.Phrases {
		if t.isNoisy(minForPhrase) && !listed[t.Phrase] && isVerbatim(t.Phrase) {
			listed[t.Phrase] = true
			s.Drop = append(s.Drop, t.Phrase)
		}
	}
	for _, t := range s.Rules {
		// Wording is tuned by phrase, and the rules against tampering are not tuned at all.
		isTunable := !slices.Contains([]string{"wording", "guard"}, work.Family(t.Rule))
		isSoftened := slices.Contains([]work.Level{work.Note, work.Off}, cfg.Rules.Of(t.Rule))
		if t.isNoisy(minForRule) && t.warns && isTunable && !isSoftened && isVerbatim(t.Rule) {
			s.Soften = append(s.Soften, t.Rule)
		}
	}
	s.Config = configLines(cfg, s.Drop, s.Soften)
}

// isVerbatim reports whether a text came through the journal unchanged, and can be printed as it is.
func isVerbatim(text string) bool {
	isAltered := strings.Contains(text, secret.Masked) || strings.HasSuffix(text, "…")
	return text != "" && text == plain.Line(text) && !isAltered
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
