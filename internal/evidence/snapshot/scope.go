package snapshot

import (
	"strings"
	"time"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// Gap is something within the snapshot's paths that was not examined in full.
type Gap struct {
	Path string
	// Lost marks what the snapshot covered, and could not be examined for the diff.
	Lost   bool
	Reason locale.Message
}

// Message describes the gap in one line that is safe for a terminal.
func (g Gap) Message() locale.Message { return gapLine.With(plain.Line(g.Path), g.Reason) }

// NotCovered lists what could not be examined when the snapshot was taken. It is never nil.
func (s *Snapshot) NotCovered() []Gap {
	gaps := []Gap{}
	for _, e := range s.entries {
		if e.problem != "" {
			gaps = append(gaps, s.gap(e, false))
		}
	}
	return gaps
}

func (s *Snapshot) gap(e *entry, lost bool) Gap {
	reason := unreadFile.With(plain.Line(e.problem))
	switch {
	case e.kind == repository:
		reason = unreadGitData.With(plain.Line(e.problem))
	case e.problem == mostlyHoles:
		reason = sparseFile.With(MaxHoles >> 30)
	}
	return Gap{Path: s.display(e.path), Lost: lost, Reason: reason}
}

// Scope is what a snapshot covers, and so all that a diff speaks for.
type Scope struct {
	Taken    time.Time `json:"taken"`
	Paths    []string  `json:"paths"`
	Excluded []string  `json:"excluded"`
	// Files counts everything that is not a folder.
	Files        int  `json:"files"`
	Folders      int  `json:"folders"`
	Repositories int  `json:"repositories"`
	StatOnly     bool `json:"stat_only"`
	Rehashed     bool `json:"rehashed"`
}

// Scope returns what the snapshot covers.
func (s *Snapshot) Scope() Scope {
	scope := Scope{Taken: s.taken.UTC().Truncate(time.Second), StatOnly: s.statOnly, Excluded: []string{}}
	for _, root := range s.roots {
		scope.Paths = append(scope.Paths, readable(root))
	}
	for _, path := range s.excluded {
		scope.Excluded = append(scope.Excluded, s.display(path))
	}
	for _, e := range s.entries {
		switch {
		case e.kind == folder:
			scope.Folders++
		case e.kind == repository && e.problem == "":
			scope.Repositories++
		case e.item == "":
			scope.Files++
		}
	}
	return scope
}

// Message is the scope statement, with which every report of a diff ends.
func (s Scope) Message() locale.Message {
	method := byHash
	if s.StatOnly {
		method = byStat
	} else if s.Rehashed {
		method = byRehash
	}
	var gitPart, excludedPart locale.Message
	if s.Repositories > 0 {
		gitPart = gitScope.With(s.Repositories)
	}
	if len(s.Excluded) > 0 {
		excludedPart = leftOut.With(plain.Line(strings.Join(s.Excluded, ", ")))
	}
	paths := plain.Line(strings.Join(s.Paths, ", "))
	return scopeStatement.With(paths, s.Files, s.Folders, method, gitPart, excludedPart)
}
