package scan

import (
	"errors"
	"os"
	"strconv"
	"strings"

	"onscope/internal/text/locale"
)

var (
	noSuchPath = locale.T("cannot scan %s: %v", "無法掃描 %s：%v", "无法扫描 %s：%v")
	badLine    = locale.T("cannot scan %s: a line is a number from 1 up, after the name of a transcript file",
		"無法掃描 %s：行號須從 1 起算，並接在對話紀錄的檔名之後", "无法扫描 %s：行号须从 1 起算，并接在对话记录的文件名之后")
	noTurnAtLine = locale.T("no finished turn holds that line", "沒有任何已完成的回合包含這一行", "没有任何已完成的回合包含这一行")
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
