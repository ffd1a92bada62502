package cli

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"flipfire/game/text"
	"flipfire/net/admit"
	"flipfire/net/bikes/wire"
	"flipfire/net/discovery"
	"flipfire/net/link"
	"flipfire/ui/profile"
	"flipfire/ui/serve"
	"flipfire/ui/session"
)

const (
	defaultSSHPort     = 2222
	defaultMetricsPort = 9337
	// serverGCPercent trades a little CPU for memory: most of the heap is terminals' cells, which are never garbage.
	serverGCPercent = 20
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:   "serve",
		Usage:  "run a dedicated server: Bikes rooms, and both games over SSH",
		Flags:  serveFlags(),
		Action: runServer,
	}
}

func serveFlags() []cli.Flag {
	env := func(name string) []string { return []string{"FLIPFIRE_" + name} }
	announce := announceFlag()
	announce.EnvVars = env("ANNOUNCE")
	return []cli.Flag{
		&cli.StringFlag{
			Name: "listen", EnvVars: env("LISTEN"),
			Usage:       "accept native Bikes players on `ADDR` (TCP and UDP), or off",
			DefaultText: fmt.Sprintf(":%d; off with --authorized-keys", wire.DefaultPort),
		},
		&cli.StringFlag{
			Name: "ssh", EnvVars: env("SSH"),
			Usage: "accept SSH players on `ADDR`, or off",
			Value: fmt.Sprintf(":%d", defaultSSHPort),
		},
		&cli.StringFlag{
			Name: "data", EnvVars: env("DATA"),
			Usage:       "keep the host key and the players in `DIR`",
			DefaultText: "flipfire/server in your config folder",
		},
		&cli.StringFlag{
			Name: "authorized-keys", EnvVars: env("AUTHORIZED_KEYS"),
			Usage: "let in only the SSH keys in `FILE`",
		},
		&cli.UintFlag{
			Name: "max-players", EnvVars: env("MAX_PLAYERS"),
			Usage: "accept up to `N` players; 0 for no limit",
			Value: 1024,
		},
		&cli.UintFlag{
			Name: "max-per-address", EnvVars: env("MAX_PER_ADDRESS"),
			Usage: "accept up to `N` from one address; 0 for no limit",
			Value: 256,
		},
		&cli.StringFlag{
			Name: "metrics", EnvVars: env("METRICS"),
			Usage: "serve /metrics and /healthz on `ADDR`",
			Value: "off",
		},
		&cli.StringFlag{
			Name: "log", EnvVars: env("LOG"),
			Usage: "write the log in `FORMAT`: text or json",
			Value: "text",
		},
		&cli.StringFlag{
			Name: "name", EnvVars: env("NAME"),
			Usage:       "the `NAME` shown on the LAN",
			DefaultText: "the host name",
		},
		announce,
	}
}

func runServer(c *cli.Context) error {
	config, err := readServerConfig(c)
	if err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(serverGCPercent)
	}
	server, err := serve.Start(config)
	if err != nil {
		return err
	}
	defer server.Close()
	if c.Bool("announce") && server.Bikes.IsValid() {
		hostname, _ := os.Hostname() // without one, text.Name gives its default
		name := text.Name(cmp.Or(c.String("name"), hostname))
		stopAnnouncing := session.Announce(config.Log, discovery.Bikes, name, server.Bikes)
		defer stopAnnouncing()
	}
	printAddresses(c.App.Writer, server)
	<-c.Done()
	config.Log.Info("stopping")
	return nil
}

func readServerConfig(c *cli.Context) (serve.Config, error) {
	config := serve.Config{
		Network:        link.Real{},
		Data:           c.String("data"),
		AuthorizedKeys: c.String("authorized-keys"),
		Limits:         admit.Limits{Players: int(c.Uint("max-players")), PerAddress: int(c.Uint("max-per-address"))},
	}
	var err error
	config.SSH, err = readListenAddressOrOff(c, "ssh", defaultSSHPort)
	if err != nil {
		return config, err
	}
	config.Metrics, err = readListenAddressOrOff(c, "metrics", defaultMetricsPort)
	if err != nil {
		return config, err
	}
	config.Listen, err = readNativeAddress(c)
	if err != nil {
		return config, err
	}
	config.Log, err = newServerLog(c)
	if err != nil {
		return config, err
	}
	if c.IsSet("authorized-keys") && config.AuthorizedKeys == "" {
		return config, usagef(c, "--authorized-keys is empty, which would let anybody in; name a file or leave it out")
	}
	if config.Listen == "" && config.SSH == "" {
		return config, usagef(c, "with --listen and --ssh both off nobody could play")
	}
	if config.Data == "" && config.SSH != "" {
		dir, err := profile.Dir()
		if err != nil {
			return config, fmt.Errorf("%w; name one with --data", err)
		}
		config.Data = filepath.Join(dir, "server")
	}
	return config, nil
}

// readListenAddressOrOff returns "" for a flag that says "off".
func readListenAddressOrOff(c *cli.Context, flag string, defaultPort uint16) (string, error) {
	if strings.EqualFold(c.String(flag), "off") {
		return "", nil
	}
	return readListenAddress(c, flag, defaultPort)
}

// readNativeAddress reads --listen. Native players have no keys, so on a private server it defaults to off.
func readNativeAddress(c *cli.Context) (string, error) {
	switch {
	case c.String("listen") != "":
		return readListenAddressOrOff(c, "listen", wire.DefaultPort)
	case c.String("authorized-keys") != "":
		return "", nil
	default:
		return fmt.Sprintf(":%d", wire.DefaultPort), nil
	}
}

func newServerLog(c *cli.Context) (*slog.Logger, error) {
	format, err := oneOf(c, "log", "text", "json")
	if err != nil {
		return nil, err
	}
	if format == "json" {
		return slog.New(slog.NewJSONHandler(c.App.ErrWriter, nil)), nil
	}
	return slog.New(slog.NewTextHandler(c.App.ErrWriter, nil)), nil
}

// printAddresses says how to reach each listener. It makes one write, so that a program that has
// read the first line can count on the rest.
func printAddresses(w io.Writer, server *serve.Server) {
	var lines strings.Builder
	lines.WriteString("flipfire is serving.\n")
	if server.SSH.IsValid() {
		addr := link.Reachable(server.SSH)[0]
		host := addr.Addr().WithZone("")
		fmt.Fprintf(&lines, "  Lobby:       ssh -p %d %s\n", addr.Port(), host)
		fmt.Fprintf(&lines, "  Quick play:  ssh -t -p %d %s bikes\n", addr.Port(), host)
		fmt.Fprintf(&lines, "  Host key:    %s\n", server.HostKey)
	}
	if server.Bikes.IsValid() {
		addr := link.Reachable(server.Bikes)[0]
		fmt.Fprintf(&lines, "  Native:      flipfire bikes join %s\n", link.FormatForInvitation(addr))
	}
	if server.Metrics.IsValid() {
		fmt.Fprintf(&lines, "  Metrics:     http://%s/metrics\n", link.Reachable(server.Metrics)[0])
	}
	fmt.Fprint(w, lines.String())
}
