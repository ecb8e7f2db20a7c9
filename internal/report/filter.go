package report

import (
	"maps"
	"slices"
	"strings"
)

// The values of the state filter that are not a finding's.
const (
	deniedState     = "denied"
	notCheckedState = "not-checked"
)

// filterBar narrows the findings and turns of one section of a page.
type filterBar struct {
	Menus           []menu
	Search, NoMatch string
	// Count is how the page says what is shown, with the two numbers as {shown} and {all}.
	Count string
	// States are the labels that a search takes as a state, with | between them.
	States string
}

// menu filters by the data attribute of its name.
type menu struct {
	Name, Any string
	// Options are labelled values.
	Options []Field
}

// filtersFor offers a menu wherever there is a choice, and returns nil if there is nothing to narrow.
func filtersFor(s Style, section sectionView) *filterBar {
	if len(section.Cards) < 2 && len(section.Entries) == 0 {
		return nil
	}
	states := map[string]string{}
	rules := map[string]string{}
	agents := map[string]string{}
	projects := map[string]string{}
	note := func(cards []card) {
		for _, c := range cards {
			states[c.State] = c.Label
			rules[c.Rule] = c.Rule
		}
	}
	note(section.Cards)
	for _, turn := range section.Entries {
		note(turn.Cards)
		agents[turn.Agent] = turn.Agent
		projects[turn.Project] = turn.Project
		for _, e := range turn.Events {
			states[e.State] = e.Cells[0].Text
		}
	}
	bar := &filterBar{Search: s.Say(searchLabel), NoMatch: s.Say(noMatch), Count: s.Say(findingsShown)}
	if len(section.Entries) > 0 {
		bar.Count = s.Say(turnsShown)
	}
	labels := []string{s.Say(denied), s.Say(notChecked)}
	for _, standing := range standings() {
		labels = append(labels, s.Say(standing.label))
	}
	bar.States = strings.Join(labels, "|")
	bar.offer("state", s.Say(anyState), states)
	bar.offer("rule", s.Say(anyRule), rules)
	bar.offer("agent", s.Say(anyAgent), agents)
	bar.offer("project", s.Say(anyProject), projects)
	return bar
}

func (b *filterBar) offer(name, anyLabel string, labels map[string]string) {
	if delete(labels, ""); len(labels) < 2 {
		return
	}
	m := menu{Name: name, Any: anyLabel}
	for _, value := range slices.Sorted(maps.Keys(labels)) {
		m.Options = append(m.Options, Field{labels[value], value})
	}
	b.Menus = append(b.Menus, m)
}
