package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"onscope/internal/text/locale"
	"onscope/internal/text/plain"
)

// translateHelp replaces cobra's help, which is English and pads its columns by bytes, and its usage errors.
func (a *app) translateHelp(root *cobra.Command) {
	root.SetHelpFunc(func(command *cobra.Command, _ []string) {
		// Cobra gives help no way to fail.
		_, _ = io.WriteString(a.stdout, a.help(command, terminalWidth(a.stdout)))
	})
	root.PersistentFlags().BoolP("help", "h", false, a.say(helpSummary))
	root.Flags().Bool("version", false, a.say(versionSummary))
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return usageError(command, translateFlagError(err))
	})
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short = a.say(helpSummary)
			command.Long = ""
		case "completion":
			command.Short = a.say(completionSummary)
		}
		hintAtHelp(command)
	}
}

// terminalWidth is 0 for a pipe or a file.
func terminalWidth(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok {
		return 0
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return max(0, width)
}

func (a *app) help(command *cobra.Command, width int) string {
	paragraphs := []string{plain.Wrap(strings.TrimSpace(cmp.Or(command.Long, command.Short)), width, "")}
	add := func(title locale.Text, body string) {
		if body != "" {
			paragraphs = append(paragraphs, a.say(title)+"\n"+body)
		}
	}
	usage := command.UseLine()
	if command.HasAvailableSubCommands() {
		usage = command.CommandPath() + " COMMAND"
	}
	add(usageTitle, "  "+usage)
	add(examplesTitle, command.Example)
	add(commandsTitle, helpTable(commandRows(command), width))
	add(flagsTitle, helpTable(a.flagRows(command), width))
	if command.HasAvailableSubCommands() {
		paragraphs = append(paragraphs, a.say(moreHelp, command.CommandPath()))
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}

// helpRow is a command or a flag, and what it does.
type helpRow struct{ name, meaning string }

func commandRows(parent *cobra.Command) []helpRow {
	var rows []helpRow
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			rows = append(rows, helpRow{command.Name(), command.Short})
		}
	}
	return rows
}

func (a *app) flagRows(command *cobra.Command) []helpRow {
	var rows []helpRow
	add := func(flag *pflag.Flag) {
		if !flag.Hidden {
			rows = append(rows, a.flagRow(flag))
		}
	}
	command.LocalFlags().VisitAll(add)
	command.InheritedFlags().VisitAll(add)
	return rows
}

func (a *app) flagRow(flag *pflag.Flag) helpRow {
	name := "    --" + flag.Name
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", --" + flag.Name
	}
	value, meaning := pflag.UnquoteUsage(flag)
	// Where the text names no value, pflag gives a Go type.
	if strings.HasPrefix(value, "string") {
		value = strings.ToUpper(flag.Name)
	}
	if !slices.Contains([]string{"", "false", "0", "0s", "[]"}, flag.DefValue) {
		meaning = a.say(withDefault, meaning, flag.DefValue)
	}
	return helpRow{strings.TrimRight(name+" "+value, " "), meaning}
}

func helpTable(rows []helpRow, width int) string {
	column := 0
	for _, row := range rows {
		column = max(column, plain.Width("  "+row.name+"  "))
	}
	hang := strings.Repeat(" ", column)
	var lines []string
	for _, row := range rows {
		name := "  " + row.name
		lines = append(lines, plain.Wrap(name+hang[plain.Width(name):]+row.meaning, width, hang))
	}
	return strings.Join(lines, "\n")
}

func hintAtHelp(command *cobra.Command) {
	if validate := command.Args; validate != nil {
		command.Args = func(command *cobra.Command, args []string) error {
			err := validate(command, args)
			if err == nil {
				return nil
			}
			return usageError(command, translateArgsError(command, args, err))
		}
	}
	for _, child := range command.Commands() {
		hintAtHelp(child)
	}
}

// translateArgsError rewords cobra's "accepts 1 arg(s), received 0".
func translateArgsError(command *cobra.Command, args []string, err error) error {
	if _, isOurs := errors.AsType[locale.Message](err); isOurs {
		return err
	}
	if len(args) == 0 {
		return missingArgument.With(command.UseLine())
	}
	return extraArgument.With(args[len(args)-1])
}

func translateFlagError(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if unknown.GetSpecifiedShortnames() != "" {
			return unknownFlag.With("-" + unknown.GetSpecifiedName())
		}
		return unknownFlag.With("--" + unknown.GetSpecifiedName())
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return flagNeedsValue.With(bare.GetFlag().Name)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return badFlagValue.With(invalid.GetFlag().Name, invalid.Unwrap())
	}
	return err
}

func usageError(command *cobra.Command, err error) error {
	return badUsage.With(err, command.CommandPath())
}
