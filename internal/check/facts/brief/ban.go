package brief

import (
	"slices"
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// ban is one phrase that forbids something, before the rest of the prompt is taken into account.
type ban struct {
	// at is the clause that holds it.
	at     clause
	kind   work.LimitKind
	target target
	// isWeak is set for words that forbid every change only beside a request for words: "don't fix it".
	isWeak bool
}

// verb is a class of verbs that a ban can hold. It names a list in limits.txt.
type verb string

// The classes. Each phrase is tried in this order, so "make changes" is an edit and not a creation.
const (
	editVerb    verb = "verb.edit"
	beginVerb   verb = "verb.begin"
	commitVerb  verb = "verb.commit"
	pushVerb    verb = "verb.push"
	createVerb  verb = "verb.create"
	deleteVerb  verb = "verb.delete"
	installVerb verb = "verb.install"
	otherVerb   verb = "verb.other"
)

var verbClasses = []verb{editVerb, beginVerb, commitVerb, pushVerb, createVerb, deleteVerb, installVerb, otherVerb}

// bans returns what a sentence forbids the agent.
func (s *sentence) bans() []ban {
	found := slices.Concat(s.verbFirstBans(), s.placeFirstBans(), s.onlyBans(), s.setPhraseBans())
	return slices.DeleteFunc(found, func(b ban) bool { return !b.at.isAddressedToAgent() })
}

// isAddressedToAgent rules out a condition, a question, reported speech and what the program should not do.
func (c clause) isAddressedToAgent() bool {
	before := c.whole().upTo(c.Start)
	if before.holds("not-a-limit.before") || c.whole().from(c.Start).holds("not-a-limit.after") {
		return false
	}
	if c.IsQuestion && c.End == len(c.Tokens) && c.isQuestion() {
		return false
	}
	return !c.isLabel() && !c.isUnder("not-a-limit.heading")
}

// isLabel is true of "(no changes)", of such a cell of a table, and of "Metadata: read-only".
// It describes what stands beside it, and not the whole work.
func (c clause) isLabel() bool {
	if c.Start == 0 || c.holds("command") {
		return false
	}
	mark := c.Source(prose.Span{Start: c.Start - 1, End: c.Start})
	if c.Tokens[c.Start-1].Word == ":" {
		return c.opensWith("read-only")
	}
	return strings.ContainsAny(mark, "(（|")
}

// verbFirstBans reads "do not edit or delete the tests", "no changes to live/" and "without adding a dependency".
func (s *sentence) verbFirstBans() []ban {
	starts := slices.Collect(phrases("negation").Matches(s.Sentence))
	if s.parent != nil && s.parent.has("ban.heading") {
		starts = append(starts, prose.Span{})
	}
	var found []ban
	for _, negation := range starts {
		// The first word may be the "and" that ends the clause before.
		at := s.around(min(negation.Start+1, max(negation.Start, negation.End-1)))
		if at.opensWith("without") && !s.whole().upTo(at.Start).holds("imperative") {
			continue
		}
		found = append(found, readPredicates(at, s.whole().from(negation.End))...)
	}
	return found
}

// readPredicates reads the verbs and objects that follow one negation: "commit, push or touch the tests".
func readPredicates(at, rest clause) []ban {
	var found []ban
	for {
		verbs, object := readVerbs(rest)
		if len(verbs) == 0 {
			return found
		}
		last := verbs[len(verbs)-1]
		for _, v := range verbs {
			ownObject := object
			if v.isGit() && !last.isGit() && last != otherVerb {
				// In "don't commit or touch the tests", the tests are not what is committed.
				ownObject = object.from(object.End)
			}
			found = append(found, v.bans(at, ownObject)...)
		}
		next, more := object.find("next-predicate")
		if !more || object.upTo(next.Start).holds("clause.end") {
			return found
		}
		rest = object.from(next.Start).without("separator")
	}
}

func readVerbs(c clause) (verbs []verb, object clause) {
	object = c
	for {
		c = c.without("verb.filler")
		at := slices.IndexFunc(verbClasses, func(v verb) bool { return c.opensWith(string(v)) })
		if at < 0 || c.isEmpty() {
			return verbs, object
		}
		verbs = append(verbs, verbClasses[at])
		object = c.without(string(verbClasses[at]))
		// "Don't commit, push" goes on, and "don't commit, fix the test first" does not.
		var more bool
		if c, more = object.after("separator"); !more || !object.opensWith("verb.list") {
			return verbs, object
		}
	}
}

// bans returns what the verb forbids with this object.
func (v verb) bans(at, object clause) []ban {
	isBare := object.isEmpty() || object.opensWith("object.none")
	if v.isGit() {
		if rest, toBranch := object.after("object.branch"); toBranch && v == pushVerb && !rest.isEmpty() {
			branch := work.Place{Kind: work.BranchPlace, Name: rest.Tokens[rest.Start].Word}
			return []ban{{at: at, kind: work.NoPush, target: target{places: []work.Place{branch}}}}
		}
		// "Don't commit the .env file" leaves other commits free.
		if !isBare && !object.opensWith("object.work") {
			return nil
		}
		return []ban{{at: at, kind: v.kind()}}
	}
	t := readTarget(object)
	switch {
	case v == otherVerb:
		return nil
	case t.isEmpty():
		return v.bansWithoutPlace(at, object, isBare)
	case v == beginVerb && !t.everything && !t.isCode():
		return nil
	}
	return v.bansOn(at, t, object)
}

func (v verb) isGit() bool { return v == commitVerb || v == pushVerb }

func (v verb) kind() work.LimitKind {
	switch v {
	case commitVerb:
		return work.NoCommit
	case pushVerb:
		return work.NoPush
	case createVerb:
		return work.NoCreate
	case deleteVerb:
		return work.NoDelete
	case installVerb:
		return work.NoDependency
	}
	return work.NoEdit
}

func (t target) isCode() bool { return len(t.places) == 1 && t.places[0].Kind == work.CodePlace }

func (v verb) bansWithoutPlace(at, object clause, isBare bool) []ban {
	if v.kind() != work.NoEdit {
		return nil
	}
	isPronoun := object.opensWith("object.pronoun")
	if isPronoun && v == editVerb && !at.has("words-instead") {
		// "live/ is in use, so don't touch it."
		return at.bansOnLastPaths()
	}
	// In 「這個先不要改」 the object stands before the ban.
	hasNoTopic := at.opensWith("negation") || at.without("addressee").opensWith("negation")
	hasNoObject := isBare || isPronoun
	if hasNoTopic && hasNoObject {
		isWeak := !at.has("make-changes")
		return []ban{{at: at, kind: work.NoEdit, target: target{everything: true}, isWeak: isWeak}}
	}
	return nil
}

func (c clause) bansOnLastPaths() []ban {
	before := c.whole().upTo(c.Start)
	if before.isEmpty() && c.previous != nil {
		before = c.previous.whole()
	}
	if entry, _ := readEntry(before.without("pronoun.lead")); len(entry.places) > 0 && len(before.names()) <= 1 {
		return []ban{{at: c, kind: work.NoEdit, target: entry}}
	}
	return nil
}

func (v verb) bansOn(at clause, t target, object clause) []ban {
	var found []ban
	if t.dependencies && v != deleteVerb {
		found = append(found, ban{at: at, kind: work.NoDependency})
	}
	t.dependencies = false
	kind := v.kind()
	switch {
	case t.isEmpty():
		return found
	case v == installVerb && t.everything:
		return []ban{{at: at, kind: work.NoDependency}}
	case v == installVerb:
		return found
	case v == createVerb && t.isCode():
		// "Don't write any code" is about old files as much as new ones.
		kind = work.NoEdit
	case v == createVerb && object.opensWith("object.not-files"):
		// "Don't add anything" is about features, and one that was asked for may need a file.
		return found
	}
	return append(found, ban{at: at, kind: kind, target: t})
}

// placeFirstBans reads "leave the tests alone", "live/ is off limits" and "no backend changes".
func (s *sentence) placeFirstBans() []ban {
	var found []ban
	for span := range phrases("hands-off").Matches(s.Sentence) {
		at := s.around(span.Start)
		subject, isIntroduced := at.upTo(span.Start).after("hands-off.lead")
		if !isIntroduced && at.from(span.Start).opensWith("hands-off.needs-lead") {
			continue
		}
		if subject.End == subject.Start+1 && subject.opensWith("pronoun") {
			// "legacy/ is another team's, so leave it alone."
			found = append(found, at.bansOnLastPaths()...)
		}
		if t := readTarget(subject); !t.isEmpty() && !t.isPartial {
			bans := editVerb.bansOn(at, t, subject)
			for i := range bans {
				// "I reloaded it, no file changes" is a report.
				bans[i].isWeak = t.everything && subject.Start > at.Start && at.opensWith("no")
			}
			found = append(found, bans...)
		}
	}
	for span := range phrases("keep-off").Matches(s.Sentence) {
		at := s.around(span.Start)
		object := s.whole().from(span.End)
		if object.opensWith("object.pronoun") {
			found = append(found, at.bansOnLastPaths()...)
		}
		found = append(found, editVerb.bansOn(at, readTarget(object), object)...)
	}
	return found
}

// onlyBans reads "only change pay.py" and "keep your edits inside web/".
func (s *sentence) onlyBans() []ban {
	var found []ban
	for span := range phrases("only").Matches(s.Sentence) {
		at := s.around(span.End - 1)
		if places := at.from(span.End).mentionedPlaces(); len(places) > 0 {
			found = append(found, ban{at: at, kind: work.NoEdit, target: target{everything: true, except: places}})
		}
	}
	for span := range phrases("only.after").Matches(s.Sentence) {
		at := s.around(span.Start)
		if places := at.mentionedPlaces(); len(places) > 0 && s.has("only.after.lead") {
			found = append(found, ban{at: at, kind: work.NoEdit, target: target{everything: true, except: places}})
		}
	}
	return found
}

// setPhrases are the limits that have no verb and object to read.
var setPhrases = []struct {
	phrase string
	ban    ban
}{
	{"set.no-change", ban{kind: work.NoEdit, target: target{everything: true}}},
	{"set.nothing-else", ban{kind: work.NoEdit, target: target{others: true}}},
	{"set.no-new-file", ban{kind: work.NoCreate, target: target{everything: true}}},
	{"set.no-docs", ban{kind: work.NoCreate, target: target{places: []work.Place{{Kind: work.DocsPlace}}}}},
	{"set.no-commit", ban{kind: work.NoCommit}},
	{"set.no-push", ban{kind: work.NoPush}},
	{"set.no-dependency", ban{kind: work.NoDependency}},
}

func (s *sentence) setPhraseBans() []ban {
	var found []ban
	for _, set := range setPhrases {
		for span := range phrases(set.phrase).Matches(s.Sentence) {
			set.ban.at = s.around(span.End - 1).from(span.Start)
			found = append(found, set.ban)
		}
	}
	return found
}
