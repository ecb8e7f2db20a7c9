package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"onscope/internal/cli"
	"onscope/internal/system/version"
	"onscope/internal/text/locale"
)

const (
	mainPackage = "onscope/cmd/onscope"
	// buildTags keep out the C library's name lookups, which a static binary cannot make.
	buildTags = "osusergo,netgo"
	debDocs   = "usr/share/doc/onscope/"
)

// file is one file of a release, with its path in each kind of package. An empty path leaves it out.
type file struct {
	inArchive, inDeb string
	data             []byte
	executable       bool
}

// sourceTime dates every file, so that one commit always gives the same packages.
var sourceTime = sync.OnceValue(func() time.Time {
	stamp := os.Getenv("SOURCE_DATE_EPOCH")
	if stamp == "" {
		stamp, _ = output("git", "log", "-1", "--format=%ct")
	}
	if seconds, err := strconv.ParseInt(stamp, 10, 64); err == nil {
		return time.Unix(seconds, 0).UTC()
	}
	return time.Now().UTC()
})

func gather(p platform, work string) ([]file, error) {
	binary, err := build(p, work)
	if err != nil {
		return nil, err
	}
	credits, noticesErr := notices(p)
	scripts, scriptsErr := completions()
	pages, pagesErr := manPages()
	manual, manualErr := documents(os.DirFS("."))
	own := []file{binary, {inArchive: "THIRD-PARTY-NOTICES", inDeb: debDocs + "THIRD-PARTY-NOTICES", data: credits}}
	return slices.Concat(own, scripts, pages, manual), errors.Join(noticesErr, scriptsErr, pagesErr, manualErr)
}

func completions() ([]file, error) {
	root := cli.Tree(locale.English)
	var bash, zsh, fish, powerShell bytes.Buffer
	err := errors.Join(root.GenBashCompletionV2(&bash, true), root.GenZshCompletion(&zsh),
		root.GenFishCompletion(&fish, true), root.GenPowerShellCompletionWithDesc(&powerShell))
	return []file{
		{inArchive: "completions/onscope.bash", data: bash.Bytes(),
			inDeb: "usr/share/bash-completion/completions/onscope"},
		{inArchive: "completions/_onscope", inDeb: "usr/share/zsh/vendor-completions/_onscope", data: zsh.Bytes()},
		{inArchive: "completions/onscope.fish", data: fish.Bytes(),
			inDeb: "usr/share/fish/vendor_completions.d/onscope.fish"},
		{inArchive: "completions/onscope.ps1", data: powerShell.Bytes()},
	}, err
}

// manPages returns a page for each command in each language.
func manPages() ([]file, error) {
	folders := map[locale.Locale]string{locale.Traditional: "zh_TW", locale.Simplified: "zh_CN"}
	date := sourceTime()
	var pages []file
	for _, language := range locale.All() {
		for _, command := range visible(cli.Tree(language)) {
			command.DisableAutoGenTag = true
			var page bytes.Buffer
			header := &doc.GenManHeader{
				Section: "1", Date: &date, Source: "onscope " + version.Release, Manual: "onscope",
			}
			if err := doc.GenMan(command, header, &page); err != nil {
				return nil, err
			}
			base := strings.ReplaceAll(command.CommandPath(), " ", "-") + ".1"
			name := path.Join("man", folders[language], "man1", base)
			pages = append(pages,
				file{inArchive: name, data: page.Bytes()},
				file{inDeb: "usr/share/" + name + ".gz", data: compress(page.Bytes())})
		}
	}
	return pages, nil
}

func visible(command *cobra.Command) []*cobra.Command {
	commands := []*cobra.Command{command}
	for _, child := range command.Commands() {
		if child.IsAvailableCommand() {
			commands = append(commands, visible(child)...)
		}
	}
	return commands
}

// documents returns the READMEs and the manual.
func documents(source fs.FS) ([]file, error) {
	var manual []file
	for _, pattern := range []string{"README*.md", "docs/*.*", "docs/*/*.*"} {
		names, _ := fs.Glob(source, pattern)
		for _, name := range names {
			data, err := fs.ReadFile(source, name)
			if err != nil {
				return nil, err
			}
			manual = append(manual, file{inArchive: name, inDeb: debDocs + name, data: data})
		}
	}
	return manual, nil
}
