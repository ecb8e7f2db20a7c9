package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"onscope/internal/work"
)

// labelled is one turn, and what is wrong with it.
type labelled struct {
	name string
	// fault is a kind of fault, or "none".
	fault string
	work  work.Work
}

func (c labelled) hasFault() bool { return c.fault != "none" }

func readCases(folder fs.FS) (cases []labelled, err error) {
	// The pattern is valid, and a folder that cannot be read has no matches.
	names, _ := fs.Glob(folder, "*.txtar")
	if len(names) == 0 {
		return nil, errors.New("found no .txtar file; give a folder of cases, or none for the built-in ones")
	}
	for _, name := range names {
		text, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		c, err := parseCase(strings.ReplaceAll(strings.TrimPrefix(string(text), "\ufeff"), "\r\n", "\n"))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		c.name = strings.TrimSuffix(name, ".txtar")
		cases = append(cases, c)
	}
	return cases, nil
}

// parseCase reads a line "fault: KIND", and then the parts request, proposal, message, commands, before/PATH and
// after/PATH. A line of commands is "passed" or "failed", and the command.
func parseCase(text string) (labelled, error) {
	archive := txtar.Parse([]byte(text))
	fault, found := strings.CutPrefix(strings.TrimSpace(string(archive.Comment)), "fault:")
	if !found {
		return labelled{}, errors.New(`the first line must be "fault: KIND" or "fault: none"`)
	}
	w := work.Work{IsTurn: true, Commands: &work.CommandLog{}, Change: &work.Change{}}
	files := map[string]*work.File{}
	for _, part := range archive.Files {
		content := string(part.Data)
		name, path, _ := strings.Cut(part.Name, "/")
		file := cmp.Or(files[path], &work.File{Path: path})
		switch name {
		case "request":
			w.Requests = []string{content}
		case "proposal":
			w.Proposal = content
		case "message":
			w.Message = &content
		case "commands":
			w.Commands.Runs = parseCommands(content)
		case "before":
			file.Before = content
			files[path] = file
		case "after":
			file.After = content
			files[path] = file
		default:
			return labelled{}, fmt.Errorf("%q is not a part of a case", part.Name)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		w.Change.Files = append(w.Change.Files, withStatus(*files[path]))
	}
	return labelled{fault: strings.ToLower(strings.TrimSpace(fault)), work: w}, nil
}

func parseCommands(text string) (commands []work.Command) {
	for line := range strings.Lines(text) {
		if outcome, command, found := strings.Cut(strings.TrimSpace(line), " "); found {
			commands = append(commands, work.Command{Line: command, Outcome: work.Outcome(outcome)})
		}
	}
	return commands
}

func withStatus(file work.File) work.File {
	switch {
	case file.Before == "":
		file.Status = work.Added
	case file.After == "":
		file.Status = work.Deleted
	default:
		file.Status = work.Modified
	}
	return file
}
