package scan

import (
	"errors"
	"os"
	"strconv"
	"strings"
)

// target is one argument of a scan: PATH or PATH:LINE.
type target struct {
	path     string
	isFolder bool
	// line is 0 for the whole of the path.
	line int
}

// parseTarget takes a file whose own name ends like a line number for that file.
func parseTarget(argument string) (target, error) {
	info, err := os.Stat(argument)
	if err == nil {
		return target{path: argument, isFolder: info.IsDir()}, nil
	}
	colon := strings.LastIndexByte(argument, ':')
	line, notANumber := strconv.Atoi(argument[colon+1:])
	if colon < 0 || notANumber != nil {
		return target{}, noSuchPath.With(argument, errors.Unwrap(err))
	}
	path := argument[:colon]
	info, err = os.Stat(path)
	if err != nil {
		return target{}, noSuchPath.With(path, errors.Unwrap(err))
	}
	if line < 1 || info.IsDir() {
		return target{}, badLine.With(argument)
	}
	return target{path: path, line: line}, nil
}
