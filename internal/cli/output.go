package cli

import (
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/report"
	"onscope/internal/store/config"
	"onscope/internal/system/files"
	"onscope/internal/text/locale"
)

// choice is a flag that takes one of a few words.
type choice[Word ~string] struct {
	value   *Word
	allowed []Word
}

func (c choice[Word]) String() string { return string(*c.value) }
func (c choice[Word]) Type() string   { return "string" }

func (c choice[Word]) Set(text string) (err error) {
	*c.value, err = config.OneOf(text, c.allowed)
	return err
}

// choiceFlag adds a flag that is validated and completed. The usage gets the allowed words as its one argument.
func choiceFlag[Word ~string](a *app, cmd *cobra.Command, name string, value *Word, allowed []Word, usage locale.Text) {
	words := make([]string, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	cmd.Flags().Var(choice[Word]{value, allowed}, name, a.say(usage, strings.Join(words, ", ")))
	// This fails only for a flag that does not exist or is registered twice.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// output is where, and in which format, a command reports.
type output struct {
	app    *app
	format report.Format
	path   string
	// also are further files that get the same result, each in its own format.
	also []*output
}

// outputFlags adds --format and -o. Text and JSON are always offered.
func (a *app) outputFlags(cmd *cobra.Command, more ...report.Format) *output {
	out := &output{app: a, format: report.Text}
	choiceFlag(a, cmd, "format", &out.format, append([]report.Format{report.Text, report.JSON}, more...), formatUsage)
	cmd.Flags().StringVarP(&out.path, "output", "o", "", a.say(outputUsage))
	cmd.PreRunE = out.refuseOwnInput
	return out
}

// textStyle is how text is presented on stdout.
func (a *app) textStyle() report.Style {
	return report.Style{
		Format: report.Text, Locale: a.locale, Color: wantsColor(a.stdout), Width: terminalWidth(a.stdout),
	}
}

// toStdout reports whether the result goes to stdout.
func (o *output) toStdout() bool { return o.path == "" || o.path == "-" }

// write renders the result to stdout, or to the file in one step.
func (o *output) write(render func(io.Writer, report.Style) error) error {
	style := report.Style{Format: o.format, Locale: o.app.locale}
	if o.toStdout() {
		if o.format == report.Text {
			style = o.app.textStyle()
		}
		return render(o.app.stdout, style)
	}
	// The pipe keeps a long log out of memory.
	rendered, w := io.Pipe()
	failure := make(chan error, 1)
	go func() {
		err := render(w, style)
		w.CloseWithError(err)
		failure <- err
	}()
	err := save(o.path, rendered)
	rendered.Close()
	if failed := <-failure; failed != nil && !errors.Is(failed, io.ErrClosedPipe) {
		return failed
	}
	if err != nil {
		return cannotWrite.With(o.path, err)
	}
	return nil
}

func save(path string, contents io.Reader) error {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() {
		return files.WriteFrom(path, contents, 0o644)
	}
	// A device or a pipe, such as /dev/stderr, cannot be replaced.
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, contents)
	return errors.Join(err, file.Close())
}
