package client_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"connectrpc.com/connect"

	"github.com/reeve/reeve/facade/client"
	adminv1 "github.com/reeve/reeve/facade/proto/reeve/admin/v1"
)

func Example() {
	ctx := context.Background()
	c, err := client.New(os.Getenv("REEVE_TOKEN")) // such as the text of a controller's admin.token
	if err != nil {
		log.Print(err)
		return
	}
	defer c.Close()

	_, err = c.CreateEnvironment(ctx, &adminv1.CreateEnvironmentRequest{Environment: "staging"})
	if err != nil && connect.CodeOf(err) != connect.CodeAlreadyExists {
		log.Print(err)
		return
	}
	for environment, err := range c.Environments(ctx, &adminv1.ListEnvironmentsRequest{}) {
		if err != nil {
			log.Print(err)
			return
		}
		fmt.Println(environment.GetName(), "is checked every", environment.GetSettings()["repair_interval"])
	}
	// Output:
	// default is checked every 10m
	// staging is checked every 10m
}
