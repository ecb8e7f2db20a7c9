package explain

import (
	"fmt"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"onscope/internal/text/locale"
	"onscope/internal/work"
)

// sketch shows an example as a reader would meet it: the request, the diff, the commands, the message.
func sketch(example work.Work, options work.Options, l locale.Locale) string {
	var lines []string
	add := func(text string) { lines = append(lines, strings.TrimRight(text, "\n")) }
	if len(options.Locks) > 0 {
		add(fmt.Sprintf("lock = %q", options.Locks))
	}
	if len(options.CodePatterns) > 0 {
		add(fmt.Sprintf("[code] add = %q", options.CodePatterns))
	}
	if example.ReadOnly {
		add(readOnlyLine.In(l))
	}
	for _, request := range example.Requests {
		add(requestLine.In(l, request))
	}
	if example.Spec != nil {
		for _, requirement := range example.Spec.Requirements {
			add(fmt.Sprintf("%s: %s %s", requirement.Path, requirement.ID, requirement.Text))
		}
	}
	if example.Change != nil {
		for _, file := range example.Change.Files {
			add(diffOf(file))
		}
	}
	if example.Commands != nil {
		for _, command := range example.Commands.Runs {
			add("$ " + command.Line + "\n" + command.Output)
		}
	}
	if example.Message != nil {
		add(messageLine.In(l, *example.Message))
	}
	if example.Review != nil {
		for _, item := range example.Review.Items {
			add(reviewLine.In(l, item.Requirement, item.Reason))
		}
		for _, fault := range example.Review.Faults {
			add(reviewLine.In(l, fault.Subject, fault.Reason))
		}
	}
	return strings.Join(lines, "\n")
}

// diffOf is a file's name and its changed lines, without the headers that only a patch program needs.
func diffOf(file work.File) string {
	shown := file.Path + "\n"
	_, hunks, _ := strings.Cut(udiff.Unified("", "", file.Before, file.After), "@@\n")
	for line := range strings.Lines(hunks) {
		if !strings.HasPrefix(line, `\`) && !strings.HasPrefix(line, "@@") {
			shown += strings.TrimRight(line, " \n") + "\n"
		}
	}
	return shown
}
