// Package install puts the guard into the clients' files, and takes it out again.
package install

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"onscope/internal/agent"
	"onscope/internal/agent/wiring"
	"onscope/internal/read/diff"
	"onscope/internal/read/jsondoc"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// Plan is all that init or uninstall is about to do. Making one writes nothing.
type Plan struct {
	Scope agent.Scope
	// Clients are those that the plan installs or removes.
	Clients []*agent.Client
	// Warnings say what is not guarded, and Steps what is left for the user to do.
	Warnings, Steps []locale.Message

	removes bool
	// folder is where the command is run, in tree.
	folder   string
	tree     worktree
	receipts receipts
	edits    []*edit
}

// The roles of the files that belong to no client.
const (
	configRole      wiring.Role = "config"
	excludeRole     wiring.Role = "git-exclude"
	pullRequestRole wiring.Role = "pr-template"
)

func newPlan(folder string, scope agent.Scope) *Plan {
	folder = files.Resolve(folder)
	return &Plan{Scope: scope, folder: folder, tree: worktree{wiring.WorktreeOf(folder)}, receipts: openReceipts()}
}

// content is a file's bytes, or its absence.
type content struct {
	text   string
	exists bool
}

// edit is what a plan does to one file. Paths that lead to the same file share one.
type edit struct {
	path, target  string
	role          wiring.Role
	before, after content
	// receipt is saved if it is set, and any old one is dropped, when renewsReceipt is.
	receipt       *receipt
	renewsReceipt bool
}

// rewrite turns a file's text into another.
type rewrite func(text string) (string, error)

func readContent(path string) (content, error) {
	data, err := files.Read(path, files.MaxText)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return content{}, nil
	case err != nil:
		return content{}, cannotRead.With(path, err)
	}
	return content{string(data), true}, nil
}

func (p *Plan) open(path string, role wiring.Role) (*edit, error) {
	target := files.Resolve(path)
	// Hard links have one content under several names.
	isSame := func(e *edit) bool { return e.target == target || wiring.SameFile(e.target, target) }
	if i := slices.IndexFunc(p.edits, isSame); i >= 0 {
		return p.edits[i], nil
	}
	before, err := readContent(path)
	if err != nil {
		return nil, err
	}
	p.edits = append(p.edits, &edit{path: path, target: target, role: role, before: before, after: before})
	return p.edits[len(p.edits)-1], nil
}

// add plans to put something of ours into a file. Strip is what uninstall will do to it.
func (p *Plan) add(path string, role wiring.Role, put, strip rewrite) error {
	e, err := p.open(path, role)
	if err != nil {
		return err
	}
	isText := utf8.ValidString(e.before.text) && !strings.Contains(e.before.text, "\x00")
	if !isText && role != excludeRole {
		return notUTF8.With(path)
	}
	text, err := put(e.after.text)
	if err != nil || text == e.after.text {
		return err
	}
	e.after = content{text, true}
	if untouched, _ := strip(e.before.text); untouched == e.before.text {
		stripped, _ := strip(text)
		e.receipt = receiptFor(e.before, stripped)
		e.renewsReceipt = true
	}
	return nil
}

// take plans to remove what is ours from a file, and the file too if only that made it exist.
func (p *Plan) take(path string, role wiring.Role, strip rewrite) error {
	// A file that is not ours need not be readable.
	text, _ := files.ReadText(path)
	if !strings.Contains(strings.ToLower(text), wiring.ProgramName) && role != wiring.HooksRole {
		return nil
	}
	e, err := p.open(path, role)
	if err != nil || !e.after.exists {
		return err
	}
	if strings.Contains(e.before.text, "\x00") &&
		strings.Contains(files.Text([]byte(e.before.text)), wiring.ProgramName) {
		return notUTF8.With(path)
	}
	stripped, err := strip(e.after.text)
	if err != nil || stripped == e.after.text {
		return err
	}
	e.after = p.receipts.restore(e.target, stripped)
	e.renewsReceipt = true
	return nil
}

// isHollow reports whether nothing of a file is left but its frame.
func isHollow(text string) bool {
	text = strings.TrimSpace(strings.TrimPrefix(text, jsondoc.ByteOrderMark))
	return text == "" || text == "{}"
}

// Action is what happens to a file.
type Action string

// The actions.
const (
	Create Action = "create"
	Update Action = "update"
	Remove Action = "remove"
)

// FileChange is one file that a plan changes.
type FileChange struct {
	// Path is relative to the root if the file is inside it.
	Path   string `json:"path"`
	Action Action `json:"action"`
	// Holds names onscope's part of the file: hooks, rules, ask, reviewer, config, git-exclude or pr-template.
	Holds string `json:"holds"`
	Diff  string `json:"diff"`
}

// Changes lists the files that the plan changes.
func (p *Plan) Changes() []FileChange {
	changes := []FileChange{}
	for _, e := range p.changed() {
		change := FileChange{Path: p.show(e.path), Action: Update, Holds: string(e.role)}
		from := change.Path
		to := change.Path
		if !e.before.exists {
			change.Action = Create
			from = "/dev/null"
		} else if !e.after.exists {
			change.Action = Remove
			to = "/dev/null"
		}
		change.Diff = diff.Unified(from, to, e.before.text, e.after.text)
		changes = append(changes, change)
	}
	return changes
}

func (p *Plan) changed() []*edit {
	return slices.DeleteFunc(slices.Clone(p.edits), func(e *edit) bool { return e.before == e.after })
}

func (p *Plan) show(path string) string { return wiring.Shorten(p.tree.Root, path) }
