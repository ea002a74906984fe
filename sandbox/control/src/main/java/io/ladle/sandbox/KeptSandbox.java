package io.ladle.sandbox;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import io.ladle.sandbox.host.Processes;
import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The record of the sandbox that {@code up} left running. While it is open, others wait. */
final class KeptSandbox implements AutoCloseable {
  private final Path link;
  private final FileChannel lock;

  KeptSandbox(Checkout checkout) throws IOException {
    Path state = Files.createDirectories(checkout.state());
    link = state.resolve("up");
    lock = FileChannel.open(state.resolve("lock"), CREATE, WRITE);
    if (lock.tryLock() == null) {
      Progress.say("Waiting for another bin/sandbox command");
      lock.lock();
    }
  }

  /** Returns the sandbox if all of its servers run. */
  Optional<Sandbox> running() throws IOException {
    if (!Files.isSymbolicLink(link)) {
      return Optional.empty();
    }
    Sandbox sandbox = new Sandbox(Files.readSymbolicLink(link));
    return sandbox.isRunning() ? Optional.of(sandbox) : Optional.empty();
  }

  void keep(ServerProcesses servers) throws IOException {
    Files.createSymbolicLink(link, servers.home());
    servers.detach();
  }

  /** Stops whatever is left of the sandbox and deletes its files. Returns false if it had none. */
  boolean remove() throws IOException {
    if (!Files.isSymbolicLink(link)) {
      return false;
    }
    Path home = Files.readSymbolicLink(link);
    List<ProcessHandle> processes = new ArrayList<>();
    for (Server server : Server.all(home)) {
      server.shell().ifPresent(processes::add);
      server.process().ifPresent(processes::add);
    }
    // The shells ignore the signal, and end with their servers.
    processes.forEach(ProcessHandle::destroy);
    Processes.awaitEnd(processes.stream().map(ProcessHandle::pid).toList());
    Machine.deleteTree(home);
    Files.delete(link);
    return true;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
