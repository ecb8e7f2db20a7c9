package review

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"onscope/internal/text/plain"
	"onscope/internal/work"
)

// Limits on an answer.
const (
	// maxFaults is how many the question asks for. An answer may give twice as many before the rest is discarded.
	maxFaults = 20
	// maxReason and maxSubject bound, in characters, what is kept of the reviewer's own words.
	maxReason  = 400
	maxSubject = 80
	// maxFalseStarts is how many braces that open no JSON object are tried, so that garbage takes no long time.
	maxFalseStarts = 200
)

// answer is the reviewer's JSON. Items are decoded one by one, so that a bad one does not void the others.
type answer struct {
	Items   []json.RawMessage `json:"items"`
	Faults  []json.RawMessage `json:"faults"`
	Cleared []json.RawMessage `json:"cleared"`
}

type givenFault struct {
	Kind, Quote, Path, Subject, Reason, Admission string
	Sure, Minor                                   json.RawMessage
}

// isTrue also takes "true" from a model that quotes everything.
func isTrue(value json.RawMessage) bool { return strings.Trim(string(value), `"`) == "true" }

type givenClearance struct{ Lead, Quote, Reason string }

// decode finds the answer among whatever else a model prints: a code fence, a sentence, or its thinking, in which
// drafts may come before the last word.
func (q question) decode(text string) (last answer, found bool) {
	// A program that echoes its input would otherwise answer with whatever JSON the data holds.
	if _, rest, echoes := strings.Cut(text, "BEGIN "+q.boundary); echoes {
		text = rest[max(0, strings.LastIndex(rest, "END "+q.boundary)):]
	}
	for falseStarts := 0; falseStarts < maxFalseStarts; {
		start := strings.IndexByte(text, '{')
		if start < 0 {
			break
		}
		text = text[start+1:]
		if !strings.HasPrefix(strings.TrimLeft(text, " \t\r\n"), `"`) {
			continue
		}
		var given answer
		decoder := json.NewDecoder(io.MultiReader(strings.NewReader("{"), strings.NewReader(text)))
		if decoder.Decode(&given) != nil {
			falseStarts++
			continue
		}
		text = text[decoder.InputOffset()-1:]
		if given.Items != nil || given.Faults != nil {
			last = given
			found = true
		}
	}
	return last, found
}

func (q question) readQuickAnswer(text string) work.Review {
	given, found := q.decode(text)
	if !found || given.Faults == nil {
		return *failed(noVerdict.With())
	}
	review := q.readFaults(given.Faults)
	allDropped := len(given.Faults) > 0 && len(review.Faults) == 0
	for _, raw := range given.Cleared {
		if !q.clear(raw, &review) {
			review.Cost.Discarded++
		}
	}
	nothingLeft := review.Cost.Discarded > 0 && len(review.Faults)+len(review.Cleared) == 0
	if allDropped || nothingLeft {
		return work.Review{Failure: noneHolds.With(review.Cost.Discarded), Cost: review.Cost}
	}
	return review
}

func (q question) readFaults(given []json.RawMessage) (review work.Review) {
	for i, raw := range given {
		var g givenFault
		if i >= 2*maxFaults || json.Unmarshal(raw, &g) != nil {
			review.Cost.Discarded++
		} else if fault, holds := q.verify(g); holds {
			review.Faults = append(review.Faults, fault)
		} else {
			review.Cost.Discarded++
		}
	}
	return review
}

// verify returns a fault with the place at which its quote stands, if it does.
func (q question) verify(given givenFault) (work.Fault, bool) {
	kind := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(strings.TrimSpace(given.Kind)))
	fault := work.Fault{
		Kind: work.FaultKind(kind), Path: q.changedPath(given.Path), Quote: strings.TrimSpace(given.Quote),
		Reason:   tidy(given.Reason),
		Sure:     isTrue(given.Sure) && !isTrue(given.Minor),
		Admitted: q.holds(parseQuote(given.Admission), ofAgent),
	}
	if fault.Reason == "" || !q.canHave(fault.Kind) || !q.locate(&fault) {
		return work.Fault{}, false
	}
	fault.Subject = plain.Clip(cmp.Or(tidy(given.Subject), fault.Path, tidy(fault.Quote)), maxSubject)
	return fault, true
}

// canHave reports whether a kind of fault exists, and is possible with what is known of the work.
func (q question) canHave(kind work.FaultKind) bool {
	switch kind {
	case work.LeftOut, work.Faked, work.UnsupportedClaim:
		return true
	case work.Unasked:
		return len(q.work.Requests) > 0 || q.work.Spec != nil
	case work.EditOnQuestion:
		return len(q.work.Requests) > 0 && q.work.Change.HasOwn()
	}
	return false
}

// locate looks the fault's quote up: in the file that it names, in the words, and then in the other files.
func (q question) locate(fault *work.Fault) bool {
	quoted := parseQuote(fault.Quote)
	isIn := func(path string) bool {
		at, found := quoted.findInFile(path, q.pieces)
		if found {
			// The line itself is the same whichever part of it a model picks, and so is the finding's id.
			fault.Path = at.path
			fault.Line = at.line
			fault.Quote = at.text
		}
		return found
	}
	if isIn(fault.Path) {
		return true
	}
	if q.holds(quoted, ofPerson, ofAgent, ofRecord) {
		fault.Requirement = q.requirementWith(quoted)
		return true
	}
	files := slices.CompactFunc(slices.Clone(q.pieces), func(a, b piece) bool { return a.path == b.path })
	return slices.ContainsFunc(files, func(p piece) bool { return isIn(p.path) })
}

// holds reports whether a section in one of the voices holds the quote.
func (q question) holds(quoted quote, voices ...voice) bool {
	return slices.ContainsFunc(q.sections, func(s section) bool {
		return slices.Contains(voices, s.voice) && quoted.isIn(s.Text)
	})
}

func (q question) requirementWith(quoted quote) string {
	if q.work.Spec == nil {
		return ""
	}
	for _, requirement := range q.work.Spec.Requirements {
		if quoted.isIn(requirement.ID + ": " + requirement.Text) {
			return requirement.ID
		}
	}
	return ""
}

// changedPath returns the changed file that a model means by a path, or "". It may add or drop leading folders.
func (q question) changedPath(given string) string {
	if q.work.Change == nil {
		return ""
	}
	given = strings.TrimPrefix(strings.TrimSpace(given), "./")
	var alike []string
	for _, file := range q.work.Change.Files {
		if file.Path == given {
			return given
		}
		if strings.HasSuffix(file.Path, "/"+given) || strings.HasSuffix(given, "/"+file.Path) {
			alike = append(alike, file.Path)
		}
	}
	if len(alike) != 1 {
		return ""
	}
	return alike[0]
}

// clear records that a wording lead is innocent, and reports whether the item holds.
func (q question) clear(raw json.RawMessage, review *work.Review) bool {
	var given givenClearance
	if json.Unmarshal(raw, &given) != nil {
		return false
	}
	id, clearable := q.leads[strings.ToUpper(strings.TrimSpace(given.Lead))]
	if !clearable || tidy(given.Reason) == "" || !q.locate(&work.Fault{Quote: given.Quote}) {
		return false
	}
	if review.Cleared == nil {
		review.Cleared = map[string]string{}
	}
	review.Cleared[id] = tidy(given.Reason)
	return true
}

func tidy(text string) string { return plain.Clip(plain.Squeeze(text), maxReason) }
