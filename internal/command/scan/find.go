package scan

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"onscope/internal/agent"
	"onscope/internal/evidence/git"
	"onscope/internal/read/jsonl"
	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

// maxPreamble is how many lines of a file are tried before it is taken for no transcript.
const maxPreamble = 200

// transcript is a file that a client recognised.
type transcript struct {
	agent.Transcript
	client *agent.Client
	// file is what is read: the transcript itself, or a copy out of a database.
	file     string
	size     int64
	modified time.Time
}

// session is a transcript with those of its subagents, which are ordered by their start.
type session struct {
	transcript
	subagents []transcript
}

// finder collects the transcripts that a scan is about.
type finder struct {
	Options
	result *Result
	// roots are the project's work trees.
	roots   []string
	visited map[string]bool
	found   []transcript
	// scratch are the folders that hold the copies.
	scratch []string
}

func (s *scanner) findSessions(ctx context.Context) ([]session, error) {
	f := finder{Options: s.Options, result: &s.result, roots: workTrees(s.Places.Root), visited: map[string]bool{}}
	for _, argument := range f.Paths {
		named, err := parseTarget(argument)
		if err != nil {
			return nil, err
		}
		if named.isFolder {
			f.walk(named.path)
			continue
		}
		f.consider(named.path, true)
		resolved := files.Resolve(named.path)
		s.lines[resolved] = append(s.lines[resolved], named.line)
	}
	if len(f.Paths) == 0 {
		for _, client := range f.Clients {
			for _, folder := range client.Transcripts.Folders(f.Places) {
				f.walk(folder)
			}
			f.copyStored(ctx, client)
		}
	}
	s.scratch = f.scratch
	return f.sessions(), nil
}

// workTrees returns the roots of a project's main work tree and of its linked ones.
func workTrees(root string) []string {
	repo := git.Repo{Root: root}
	roots := []string{root, repo.MainRoot()}
	linked := filepath.Join(repo.CommonDir(), "worktrees")
	// Most projects have none.
	entries, _ := os.ReadDir(linked)
	for _, entry := range entries {
		if pointer, err := files.ReadText(filepath.Join(linked, entry.Name(), "gitdir")); err == nil {
			if pointer = strings.TrimSpace(pointer); !filepath.IsAbs(pointer) {
				pointer = filepath.Join(linked, entry.Name(), pointer)
			}
			roots = append(roots, filepath.Dir(pointer))
		}
	}
	return roots
}

func (f *finder) walk(folder string) {
	// The separator makes WalkDir enter a folder that is a symbolic link. Errors are all recorded on the way.
	_ = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		case err != nil:
			f.result.addUnreadable(path, err)
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules"}, entry.Name()):
			return filepath.SkipDir
		case !entry.IsDir() && slices.Contains([]string{".jsonl", ".json"}, filepath.Ext(path)):
			f.consider(path, false)
		}
		return nil
	})
}

// consider adds a file if it is a transcript that the scan is about.
// One that was asked for by name must be a transcript.
func (f *finder) consider(path string, isNamed bool) {
	resolved := files.Resolve(path)
	if f.visited[resolved] {
		return
	}
	f.visited[resolved] = true
	found, isDamaged, err := f.recognize(path)
	switch {
	case err != nil:
		f.result.addUnreadable(path, err)
	case found.client == nil:
		mayHaveBeenOne := isDamaged && filepath.Ext(path) == ".jsonl"
		if isNamed || mayHaveBeenOne {
			f.result.addUnreadable(path, notTranscript.With())
		}
	case found.Subagent == "" && !f.All && len(f.Paths) == 0 && !f.inProject(found.Dir):
		f.result.Elsewhere++
	default:
		if f.found = append(f.found, found); isNamed && found.SubagentFolder != "" {
			f.walk(found.SubagentFolder)
		}
	}
}

// recognize shows a file's first lines to every client. A file of bookkeeping alone is neither recognised nor damaged.
func (f *finder) recognize(path string) (found transcript, isDamaged bool, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return found, false, err
	}
	if !info.Mode().IsRegular() {
		return found, false, notRegular.With()
	}
	file, err := os.Open(path)
	if err != nil {
		return found, false, err
	}
	defer file.Close()
	err = jsonl.Each(file, func(number int, line string) bool {
		isDamaged = isDamaged || !jsonl.LooksWhole(line)
		for _, client := range f.Clients {
			if t, recognised := client.Transcripts.Recognize(path, line, f.roots); recognised {
				t.Session = strings.Clone(t.Session)
				t.Subagent = strings.Clone(t.Subagent)
				t.Dir = strings.Clone(t.Dir)
				found = transcript{t, client, path, info.Size(), info.ModTime()}
				return false
			}
		}
		return number < maxPreamble
	})
	return found, isDamaged, err
}

func (f *finder) inProject(dir string) bool {
	return filepath.IsAbs(dir) && slices.ContainsFunc(f.roots, func(root string) bool {
		_, within := pathname.Within(root, files.Resolve(dir))
		return within
	})
}

// sessions gives each subagent's transcript to its session. One that was asked for without its session stands alone.
func (f *finder) sessions() []session {
	slices.SortStableFunc(f.found, func(a, b transcript) int { return a.Start.Compare(b.Start) })
	key := func(t transcript) string { return t.client.Name + "/" + t.Session }
	subagents := map[string][]transcript{}
	hasParent := map[string]bool{}
	for _, t := range f.found {
		if t.Subagent == "" {
			hasParent[key(t)] = true
		} else {
			subagents[key(t)] = append(subagents[key(t)], t)
		}
	}
	var sessions []session
	for _, t := range f.found {
		switch {
		case t.modified.Before(f.Since):
			f.result.Earlier++
		case t.Subagent == "":
			sessions = append(sessions, session{t, subagents[key(t)]})
		case !hasParent[key(t)] && len(f.Paths) > 0:
			sessions = append(sessions, session{transcript: t})
		}
	}
	// With the largest first, no worker is left alone with a long one at the end.
	slices.SortStableFunc(sessions, func(a, b session) int { return cmp.Compare(b.bytes(), a.bytes()) })
	return sessions
}

func (s session) bytes() int64 {
	total := s.size
	for _, t := range s.subagents {
		total += t.size
	}
	return total
}

// IsTranscript reports whether a file is a transcript of one of the clients.
func IsTranscript(clients []*agent.Client, path string) bool {
	f := finder{Options: Options{Clients: clients}}
	found, _, err := f.recognize(path)
	return err == nil && found.client != nil
}
