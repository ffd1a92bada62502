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
)

const (
	sshPort, metricsPort = 2222, 9337
	// serverGCPercent trades a little CPU for memory: most of the heap is terminals' cells, which are never garbage.
	serverGCPercent = 20
)

func serveCommand() *cli.Command {
	env := func(name string) []string { return []string{"FLIPFIRE_" + name} }
	announce := announceFlag()
	announce.EnvVars = env("ANNOUNCE")
	return &cli.Command{
		Name: "serve", Usage: "run a dedicated server: Bikes rooms, and both games over SSH", Action: runServer,
		Flags: []cli.Flag{
			&cli.StringFlag{
				Name: "listen", EnvVars: env("LISTEN"), Usage: "take native Bikes players on `ADDR` (TCP and UDP), or off",
				DefaultText: fmt.Sprintf(":%d; off with --authorized-keys", wire.DefaultPort),
			},
			&cli.StringFlag{Name: "ssh", EnvVars: env("SSH"), Value: fmt.Sprintf(":%d", sshPort), Usage: "take SSH players on `ADDR`, or off"},
			&cli.StringFlag{Name: "data", EnvVars: env("DATA"), Usage: "keep the host key and the players in `DIR`", DefaultText: "flipfire/server in your config folder"},
			&cli.StringFlag{Name: "authorized-keys", EnvVars: env("AUTHORIZED_KEYS"), Usage: "let in only the SSH keys in `FILE`"},
			&cli.UintFlag{Name: "max-players", EnvVars: env("MAX_PLAYERS"), Value: 1024, Usage: "take up to `N` players; 0 for no limit"},
			&cli.UintFlag{Name: "max-per-address", EnvVars: env("MAX_PER_ADDRESS"), Value: 256, Usage: "take up to `N` from one address; 0 for no limit"},
			&cli.StringFlag{Name: "metrics", EnvVars: env("METRICS"), Value: "off", Usage: "serve /metrics and /healthz on `ADDR`"},
			&cli.StringFlag{Name: "log", EnvVars: env("LOG"), Value: "text", Usage: "write the log in `FORMAT`: text or json"},
			&cli.StringFlag{Name: "name", EnvVars: env("NAME"), Usage: "the `NAME` shown on the LAN", DefaultText: "the host name"},
			announce,
		},
	}
}

func runServer(c *cli.Context) error {
	config, err := serverConfig(c)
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
		host, _ := os.Hostname() // without one it has the default name
		defer announce(config.Log, discovery.Bikes, text.Name(cmp.Or(c.String("name"), host)), server.Bikes)()
	}
	printDoors(c.App.Writer, server)
	<-c.Done()
	config.Log.Info("stopping")
	return nil
}

func serverConfig(c *cli.Context) (config serve.Config, err error) {
	door := func(flag string, port uint16) string {
		if strings.EqualFold(c.String(flag), "off") {
			return ""
		}
		addr, fault := listenAddress(c, flag, port)
		err = cmp.Or(err, fault)
		return addr
	}
	config = serve.Config{
		Network: link.Real{}, SSH: door("ssh", sshPort), Metrics: door("metrics", metricsPort),
		Data: c.String("data"), AuthorizedKeys: c.String("authorized-keys"),
		Limits: admit.Limits{Players: int(c.Uint("max-players")), PerAddress: int(c.Uint("max-per-address"))},
	}
	// Native players have no keys, so a private server takes them only when told where.
	if c.String("listen") != "" {
		config.Listen = door("listen", wire.DefaultPort)
	} else if config.AuthorizedKeys == "" {
		config.Listen = fmt.Sprintf(":%d", wire.DefaultPort)
	}
	format, formatErr := oneOf(c, "log", "text", "json")
	if config.Log = slog.New(slog.NewTextHandler(c.App.ErrWriter, nil)); format == "json" {
		config.Log = slog.New(slog.NewJSONHandler(c.App.ErrWriter, nil))
	}
	switch {
	case err != nil || formatErr != nil:
		return config, cmp.Or(err, formatErr)
	case c.IsSet("authorized-keys") && config.AuthorizedKeys == "":
		return config, usagef(c, "--authorized-keys is empty, which would let anybody in; name a file or leave it out")
	case config.Listen == "" && config.SSH == "":
		return config, usagef(c, "with --listen and --ssh both off nobody could play")
	case config.Data == "" && config.SSH != "":
		dir, err := profile.Dir()
		if err != nil {
			return config, fmt.Errorf("%w; name one with --data", err)
		}
		config.Data = filepath.Join(dir, "server")
	}
	return config, nil
}

func printDoors(w io.Writer, server *serve.Server) {
	var doors strings.Builder // one write, so that a reader who sees the first line has them all
	doors.WriteString("flipfire is serving.\n")
	if server.SSH.IsValid() {
		at := link.Reachable(server.SSH)[0]
		fmt.Fprintf(&doors, "  Lobby:       ssh -p %d %s\n", at.Port(), at.Addr().WithZone(""))
		fmt.Fprintf(&doors, "  Quick play:  ssh -t -p %d %s bikes\n", at.Port(), at.Addr().WithZone(""))
		fmt.Fprintf(&doors, "  Host key:    %s\n", server.HostKey)
	}
	if server.Bikes.IsValid() {
		fmt.Fprintf(&doors, "  Native:      flipfire bikes join %s\n", link.FormatForInvitation(link.Reachable(server.Bikes)[0]))
	}
	if server.Metrics.IsValid() {
		fmt.Fprintf(&doors, "  Metrics:     http://%s/metrics\n", link.Reachable(server.Metrics)[0])
	}
	fmt.Fprint(w, doors.String())
}
