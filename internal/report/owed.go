package report

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// OwedVersion is the version of the JSON that `onscope owed` prints.
const OwedVersion = 1

// Limits on the reminder, which a new session's agent pays for in tokens.
const (
	reminderItems = 8
	reminderText  = 160
)

type owedJSON struct {
	Version int             `json:"version"`
	Project string          `json:"project"`
	Items   []work.OwedItem `json:"items"`
	Closed  []work.OwedItem `json:"closed,omitempty"`
}

// WriteOwed presents what is owed in a project, and what the person has just closed.
func WriteOwed(w io.Writer, s Style, project string, items, closed []work.OwedItem) error {
	if s.Format == JSON {
		return WriteJSON(w, owedJSON{OwedVersion, project, withoutEvidence(items), withoutEvidence(closed)})
	}
	page := Page{Headline: owedCount(s, items), Tone: Good, Facts: []string{project}}
	if len(items) > 0 {
		page.Tone = Caution
		page.Hint = s.Say(owedHint)
	}
	page.Sections = append(page.Sections, Section{Title: s.Say(closedTitle), Rows: owedRows(s, closed)})
	if len(closed) == 0 {
		page.Sections = append(page.Sections, owedSections(s, items)...)
	}
	return page.Write(w, s)
}

// withoutEvidence leaves out what only the store needs.
func withoutEvidence(items []work.OwedItem) []work.OwedItem {
	items = append([]work.OwedItem{}, items...)
	for i := range items {
		items[i].Evidence = work.OwedEvidence{}
	}
	return items
}

func isQuestion(item work.OwedItem) bool { return item.Kind == work.OwedQuestion }

// OwedSummary counts what is owed, for a page about something else.
func OwedSummary(s Style, items []work.OwedItem) Section {
	count := Cell{Text: owedCount(s, items)}
	if len(items) > 0 {
		count.Detail = s.Say(owedListHint)
	}
	return Section{Title: s.Say(owedTitle), Rows: [][]Cell{{count}}}
}

func owedCount(s Style, items []work.OwedItem) string {
	undone := len(slices.DeleteFunc(slices.Clone(items), isQuestion))
	var parts []string
	if undone > 0 {
		parts = append(parts, s.count(owedThings, undone))
	}
	if questions := len(items) - undone; questions > 0 {
		parts = append(parts, s.count(owedDecisions, questions))
	}
	if len(parts) == 0 {
		return s.Say(nothingOwed)
	}
	return strings.Join(parts, s.Say(owedAnd))
}

// owedSections has one section for each request, the newest first.
func owedSections(s Style, items []work.OwedItem) []Section {
	var titles []string
	groups := map[string][]work.OwedItem{}
	newestFirst := func(a, b work.OwedItem) int {
		return b.Time.Truncate(time.Minute).Compare(a.Time.Truncate(time.Minute))
	}
	for _, item := range slices.SortedStableFunc(slices.Values(items), newestFirst) {
		key := owedOrigin(s, item) + "\n" + item.Request
		if groups[key] == nil {
			titles = append(titles, key)
		}
		groups[key] = append(groups[key], item)
	}
	sections := make([]Section, len(titles))
	for i, key := range titles {
		group := groups[key]
		sections[i] = Section{Title: owedOrigin(s, group[0]), Rows: owedRows(s, group)}
		if request := group[0].Request; request != "" {
			sections[i].Intro = s.Say(labelled, requestLabel, request)
		}
	}
	return sections
}

func owedOrigin(s Style, item work.OwedItem) string {
	date := item.Time.Local().Format(time.DateOnly)
	if item.Branch == "" {
		return date
	}
	return s.Say(owedOnBranch, date, item.Branch)
}

// owedRows puts the decisions first, since only the reader can make them.
func owedRows(s Style, items []work.OwedItem) [][]Cell {
	var decisions, others [][]Cell
	for _, item := range items {
		what := Cell{Text: owedSentence(s, item)}
		if item.Why != "" {
			what.Detail = s.Say(labelled, whyLabel, item.Why)
		}
		row := []Cell{{Text: work.Finding{ID: item.ID}.ShortID(), Code: true}, owedState(s, item), what}
		if isQuestion(item) {
			decisions = append(decisions, row)
		} else {
			others = append(others, row)
		}
	}
	return append(decisions, others...)
}

func owedState(s Style, item work.OwedItem) Cell {
	switch {
	case isQuestion(item):
		return Cell{Text: s.Say(yourDecision), Tone: Contested}
	case item.State != work.Disclosed:
		return Cell{Text: s.Say(stateOpen), Tone: Bad}
	case item.Kind == work.OwedRequirement:
		return Cell{Text: s.Say(blocked), Tone: Caution}
	}
	return Cell{Text: s.Say(stateDisclosed), Tone: Caution}
}

// owedSentence says where an item is and what it is. A finding in the agent's words is best told in those words.
func owedSentence(s Style, item work.OwedItem) string {
	switch {
	case item.Path != "" && item.Line > 0:
		return s.Say(labelled, item.Path+":"+strconv.Itoa(item.Line), item.Message)
	case item.Path != "":
		return s.Say(labelled, item.Path, item.Message)
	case item.Kind == work.OwedRequirement:
		return s.Say(labelled, item.Requirement, item.Message)
	case work.Family(item.Rule) == "wording":
		return item.Quote
	}
	return item.Message
}

// Reminder tells a new session's agent what is owed, the newest first. It is empty if nothing is.
// Each item is one line of JSON, so that no text of an earlier agent can pass for an instruction of ours.
func Reminder(items []work.OwedItem, l locale.Locale) string {
	if len(items) == 0 {
		return ""
	}
	type entry struct {
		State   string `json:"state"`
		What    string `json:"what"`
		Request string `json:"request,omitempty"`
		Branch  string `json:"branch,omitempty"`
		Date    string `json:"date"`
	}
	s := Style{Locale: l}
	// A tag could close the one that a client wraps around the reminder.
	inert := strings.NewReplacer("<", "‹", ">", "›")
	clip := func(text string) string { return inert.Replace(plain.Clip(text, reminderText)) }
	var text strings.Builder
	text.WriteString(s.Say(reminderOpening) + "\n")
	items = slices.SortedStableFunc(slices.Values(items), func(a, b work.OwedItem) int {
		return b.Time.Compare(a.Time)
	})
	shown, more := first(items, reminderItems)
	for _, item := range shown {
		state := owedState(s, item).Text
		if isQuestion(item) {
			state = s.Say(forTheUser)
		}
		date := item.Time.Local().Format(time.DateOnly)
		line := entry{state, clip(owedSentence(s, item)), clip(item.Request), clip(item.Branch), date}
		// Strings always encode, and a Builder takes all.
		_ = plain.WriteJSON(&text, line, "")
	}
	if more > 0 {
		text.WriteString(s.Say(reminderMore, more))
	}
	return strings.TrimSpace(text.String())
}
