package cli

import (
	"io"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"onscope/internal/check/rules/spec"
	"onscope/internal/judge"
	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/work"
)

func init() { register(newSpec) }

func newSpec(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "spec FILE",
		Short:   a.say(specSummary),
		Example: "  onscope spec specs/001-export/tasks.md",
		Args:    cobra.ExactArgs(1),
	}
	out := a.outputFlags(cmd, report.Markdown)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path, err := filepath.Abs(args[0])
		if err != nil {
			return err
		}
		file, err := judge.ReadSpec(a.projectRoot, path)
		if err != nil {
			return err
		}
		return out.write(func(w io.Writer, style report.Style) error {
			return report.WriteSpec(w, style, file.Path, file.Document)
		})
	}
	return cmd
}

// specFlag is the files that --spec names.
type specFlag []string

func (a *app) specFlag(cmd *cobra.Command, flag *specFlag) {
	cmd.Flags().StringArrayVar((*[]string)(flag), "spec", nil, a.say(specUsage))
}

// isSet passes over an empty name, as a script gives it with --spec "$SPEC".
func (f specFlag) isSet() bool {
	return slices.ContainsFunc(f, func(name string) bool { return name != "" })
}

// loadSpec reads the files of --spec or else the configured one, and says where their reading is in doubt.
// It returns nil if there is neither. Read gets an absolute path.
func (a *app) loadSpec(flag specFlag, cfg config.Config, read func(string) (spec.File, error)) (*work.Spec, error) {
	source := work.SpecGiven
	if !flag.isSet() {
		if cfg.Spec == "" {
			return nil, nil
		}
		source = work.SpecStanding
		flag = specFlag{cfg.SpecPath(a.projectRoot)}
	}
	var files []spec.File
	for _, name := range flag {
		if name == "" {
			continue
		}
		path, err := filepath.Abs(name)
		if err != nil {
			return nil, err
		}
		file, err := read(path)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(files, func(other spec.File) bool { return other.Path == file.Path }) {
			files = append(files, file)
			a.warnOfDoubts(file)
		}
	}
	s := spec.New(source, files...)
	if len(s.Requirements) == 0 {
		a.warn(specAllTicked.With(s.Name()))
	}
	return s, nil
}

func (a *app) warnOfDoubts(file spec.File) {
	doubts := file.Doubts(file.Path)
	for _, doubt := range doubts {
		a.warn(doubt)
	}
	if len(doubts) > 0 {
		a.warn(specSeeReading.With(file.Path))
	}
}

// readSpec reads a spec as it stood before the change, so that the change cannot loosen what judges it.
// Base is nil unless commits are judged.
func (c *checkCommand) readSpec(path string, base work.Tree, change *work.Change) (spec.File, error) {
	name, isInside := judge.SpecName(c.projectRoot, path)
	if isInside && base != nil {
		if text, ok := base.Read(name); ok {
			return spec.ReadFile(name, text)
		}
		c.warn(specNotInBase.With(name))
	}
	if change != nil {
		for _, file := range change.Files {
			if file.Path == name && file.Unread.IsZero() {
				return spec.ReadEdited(name, file.Before, file.After)
			}
		}
	}
	return judge.ReadSpec(c.projectRoot, path)
}
