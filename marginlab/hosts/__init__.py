"""A host shows the stage and carries its requests to `marginlab.service`."""
