package io.ladle.sandbox.faults;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;

/** The gate of a run in another JVM, which asks the suite before and after each step. */
final class RemoteGate implements Gate {
  private final DataInputStream in;
  private final DataOutputStream out;

  RemoteGate(String port) {
    try {
      Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(port));
      socket.setTcpNoDelay(true);
      in = new DataInputStream(socket.getInputStream());
      out = new DataOutputStream(socket.getOutputStream());
      out.writeLong(ProcessHandle.current().pid());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized <T> T step(String name, Call<T> call) throws IOException {
    out.writeUTF(name);
    in.readByte();
    try {
      return call.make();
    } finally {
      out.writeByte(0);
      in.readByte();
    }
  }

  @Override
  public void enter() {}

  /** The suite's end, which passes the steps of one JVM after another through a gate of its own. */
  static final class Server implements AutoCloseable {
    private final ServerSocket port = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
    private final CompletableFuture<ProcessHandle> first = new CompletableFuture<>();

    Server() throws IOException {}

    String name() {
      return Integer.toString(port.getLocalPort());
    }

    /** Returns the first JVM that came. */
    ProcessHandle process() {
      return first.join();
    }

    void serve(Gate gate) {
      Threads.start(
          () -> {
            while (!port.isClosed()) {
              try (Socket socket = port.accept()) {
                serve(socket, gate);
              } catch (IOException ended) {
                // The JVM, or the trial.
              }
            }
            return null;
          });
    }

    private void serve(Socket socket, Gate gate) throws IOException {
      socket.setTcpNoDelay(true);
      DataInputStream asked = new DataInputStream(socket.getInputStream());
      OutputStream answers = socket.getOutputStream();
      ProcessHandle.of(asked.readLong()).ifPresent(first::complete);
      while (true) {
        gate.step(
            asked.readUTF(),
            () -> {
              answers.write(0);
              return asked.readByte();
            });
        answers.write(0);
      }
    }

    @Override
    public void close() throws IOException {
      port.close();
    }
  }
}
