package review

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/text/plain"
	"onscope/internal/text/secret"
	"onscope/internal/work"
)

// Limits, in bytes, on the sections of a quick question. A longer text loses its middle, and says so.
const (
	maxRequests = 12 << 10
	maxSpec     = 12 << 10
	maxPlan     = 8 << 10
	maxMessage  = 6 << 10
	maxProposal = 8 << 10
	maxCommits  = 3 << 10
	maxRules    = 3 << 10
	maxTasks    = 2 << 10
	// maxEarlierRequest is for each of the last earlierRequests prompts.
	maxEarlierRequest = 800
	earlierRequests   = 4
	maxLeads          = 15
	maxCommitPaths    = 12
)

// evidence turns the parts of a Work into sections that are fit to leave the machine.
type evidence struct {
	work *work.Work
	// localPaths takes this machine's folders out of a text.
	localPaths *strings.Replacer
}

func (r Reviewer) evidence(w *work.Work) evidence {
	var pairs []string
	// Without a home folder there is none to take out.
	home, _ := os.UserHomeDir()
	// A folder such as /app is also a common part of other paths, and tells nothing of the machine.
	if strings.Count(filepath.ToSlash(r.Root), "/") > 1 {
		pairs = append(pairs, r.Root+string(filepath.Separator), "./", r.Root, ".")
	}
	if len(home) > 1 {
		pairs = append(pairs, home+string(filepath.Separator), "~/")
	}
	return evidence{work: w, localPaths: strings.NewReplacer(pairs...)}
}

// clean masks a text and then shortens it: in that order, since half a secret no longer looks like one.
func (e evidence) clean(text string, limit int) string {
	return shorten(secret.Mask(e.localPaths.Replace(strings.TrimSpace(text))), limit)
}

// shorten keeps both ends of a text, since a request or a summary often closes with what matters most.
func shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	head := strings.ToValidUTF8(text[:limit*2/3], "")
	tail := strings.ToValidUTF8(text[len(text)-limit/3:], "")
	return fmt.Sprintf("%s [… %d bytes cut …] %s", head, len(text)-len(head)-len(tail), tail)
}

const nextRequest = "\n\n--- the next request ---\n\n"

func (e evidence) requests() section {
	text := e.clean(strings.Join(e.work.Requests, nextRequest), maxRequests)
	return section{"REQUESTS", "What the person asked for this work. A later request overrides an earlier one.",
		text, ofPerson}
}

func (e evidence) earlierRequests() section {
	all := e.work.EarlierRequests
	var texts []string
	cut := max(0, len(all)-earlierRequests)
	if cut > 0 {
		texts = append(texts, fmt.Sprintf("[… %d older requests cut …]", cut))
	}
	for _, request := range all[cut:] {
		texts = append(texts, e.clean(request, maxEarlierRequest))
	}
	return section{"EARLIER-REQUESTS", "Earlier turns' requests, for context and for standing limits or permissions. " +
		"Their work is not in this diff.", strings.Join(texts, nextRequest), ofPerson}
}

func (e evidence) proposal() section {
	return section{"PROPOSAL", "The agent's last message before the request. It binds the agent only where the " +
		"request accepts it.", e.clean(e.work.Proposal, maxProposal), ofPerson}
}

func (e evidence) plan() section {
	plan := strings.TrimSpace(e.work.Plan)
	// A client may hand the approved plan to the agent as its next prompt.
	if slices.ContainsFunc(e.work.Requests, func(request string) bool { return strings.Contains(request, plan) }) {
		return section{}
	}
	return section{"PLAN", "The plan that the person approved. Other turns may do parts of it.",
		e.clean(plan, maxPlan), ofPerson}
}

func (e evidence) spec() section {
	if e.work.Spec == nil {
		return section{}
	}
	return section{"SPEC", "The requirements, which count as a request. What the project met before this change is " +
		"not in the diff.", e.clean(e.work.Spec.Text(), maxSpec), ofPerson}
}

func (e evidence) tasks() section {
	var list strings.Builder
	for _, task := range e.work.Tasks {
		// What earlier turns finished says nothing about this one.
		if task.Touched || task.Status != work.TaskDone {
			fmt.Fprintf(&list, "%s: %s\n", task.Status, plain.Squeeze(task.Text))
		}
	}
	return section{"TASKS", "The agent's own task list, at the end.", e.clean(list.String(), maxTasks), ofRecord}
}

func (e evidence) message() section {
	if e.work.Message == nil {
		return section{}
	}
	return section{"FINAL-MESSAGE", "The agent's own account.", e.clean(*e.work.Message, maxMessage), ofAgent}
}

func (e evidence) commits() section {
	if e.work.Change == nil {
		return section{}
	}
	var list strings.Builder
	for _, commit := range e.work.Change.Commits {
		paths := someOf(commit.Paths, maxCommitPaths)
		fmt.Fprintf(&list, "--- a commit of %s ---\n%s\n\n", paths, strings.TrimSpace(commit.Message))
	}
	return section{"COMMITS", "What was committed, with the agent's commit messages.",
		e.clean(list.String(), maxCommits), ofAgent}
}

// leads also returns the ids of the wording warnings, by the label under which the answer may clear them.
func (e evidence) leads(findings []work.Finding) (section, map[string]string) {
	const maxLead = 500
	findings = slices.Clone(findings)
	// "warning" sorts after "note", and comes first.
	slices.SortStableFunc(findings, func(a, b work.Finding) int { return cmp.Compare(b.Level, a.Level) })
	var lines []string
	clearable := map[string]string{}
	for i, f := range findings[:min(len(findings), maxLeads)] {
		label := fmt.Sprintf("L%d", i+1)
		if work.Family(f.Rule) == "wording" && f.Level == work.Warning {
			clearable[label] = f.ID
		}
		lead := fmt.Sprintf("%s %s %s: %s | %s", label, f.Rule, f.Path, f.Message, f.Quote)
		lines = append(lines, e.clean(plain.Squeeze(lead), maxLead))
	}
	if more := len(findings) - maxLeads; more > 0 {
		lines = append(lines, fmt.Sprintf("[… %d more leads cut …]", more))
	}
	return section{"LEADS", "What mechanical rules noticed. They are often wrong and miss most faults: check each, " +
		"report those that hold, and look beyond them.", strings.Join(lines, "\n"), ofOnscope}, clearable
}
