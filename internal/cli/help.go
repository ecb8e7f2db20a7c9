package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"onscope/internal/text/locale"
)

// translateHelp puts the words that cobra supplies into the user's language, and points each usage error at the help.
func (a *app) translateHelp(root *cobra.Command) {
	var replacements []string
	for _, heading := range helpHeadings {
		replacements = append(replacements, heading.In(locale.English), a.say(heading))
	}
	root.SetUsageTemplate(strings.NewReplacer(replacements...).Replace(root.UsageTemplate()))
	root.PersistentFlags().BoolP("help", "h", false, a.say(helpSummary))
	root.Flags().Bool("version", false, a.say(versionSummary))
	root.SetFlagErrorFunc(usageError)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Short = a.say(helpSummary)
		case "completion":
			command.Short = a.say(completionSummary)
		}
		hintAtHelp(command)
	}
}

func hintAtHelp(command *cobra.Command) {
	if validate := command.Args; validate != nil {
		command.Args = func(command *cobra.Command, args []string) error {
			if err := validate(command, args); err != nil {
				return usageError(command, err)
			}
			return nil
		}
	}
	for _, child := range command.Commands() {
		hintAtHelp(child)
	}
}

func usageError(command *cobra.Command, err error) error {
	return badUsage.With(err, command.CommandPath())
}
